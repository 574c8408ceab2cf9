// Each `co_await` transfers control twice without returning, which must use no stack.
#include <coroutine>
#include <cstdio>

struct Task {
  struct promise_type {
    std::coroutine_handle<> continuation = std::noop_coroutine();
    int result = 0;
    struct FinalAwaiter : std::suspend_always {
      auto await_suspend(std::coroutine_handle<promise_type> self) noexcept { return self.promise().continuation; }
    };
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    FinalAwaiter final_suspend() noexcept { return {}; }
    void return_value(int value) { result = value; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
  ~Task() { handle.destroy(); }
  bool await_ready() { return false; }
  auto await_suspend(std::coroutine_handle<> caller) { handle.promise().continuation = caller; return handle; }
  int await_resume() { return handle.promise().result; }
};

__attribute__((noinline)) Task get_remainder(int n) { co_return n % 3; }

Task sum_remainders(int count) {
  int total = 0;
  for (int i = 0; i < count; i++) total += co_await get_remainder(i);
  co_return total;
}

int main() {
  Task task = sum_remainders(3000000);
  task.handle.resume();
  std::printf("%d\n", task.await_resume());
}
