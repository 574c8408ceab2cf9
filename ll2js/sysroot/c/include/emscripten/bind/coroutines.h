// Part of <emscripten/val.h>: `co_await` on a promise, and coroutines that return one as a val.
#pragma once

namespace emscripten {
namespace internal {
extern "C" {
// Returns an object with the members `promise`, `resolve` and `reject`.
EM_VAL __ll2js_val_create_deferred();
// Calls `resume(awaiter, outcome)` when `promise` settles. If that throws, it rejects `deferred`, which may be
// undefined.
void __ll2js_val_resume_when_settled(EM_VAL promise, HelperFunction resume, void *awaiter, EM_VAL deferred);
// Rejects `deferred` with the exception that `rethrow` throws.
void __ll2js_val_reject_with_exception(EM_VAL deferred, HelperFunction rethrow);
// A JavaScript exception enters a handler that first calls this. The translator replaces the call by a test for one.
int __ll2js_val_is_js_exception() noexcept;
// Rejects `deferred` with the JavaScript exception that the current handler has caught.
void __ll2js_val_reject_with_js_exception(EM_VAL deferred) noexcept;
// Returns a handle that frees the coroutine `frame`, with the vals in it, if an exception skips the handle's owner.
EM_VAL __ll2js_val_guard_frame(void *frame, size_t size) noexcept;
}
}

class val::promise_type {
    struct Starter : std::suspend_always {
        template <typename Promise> void await_suspend(std::coroutine_handle<Promise> coroutine) {
            run<Promise>(coroutine.address());
        }
    };

  public:
    static void *operator new(size_t size) {
        void *frame = malloc(size);
        if (!frame) std::__throw_bad_alloc();
        return frame;
    }
    static void operator delete(void *frame) { free(frame); }
    ~promise_type() { release_guard(); }

    val get_return_object() { return deferred["promise"]; }
    Starter initial_suspend() noexcept { return {}; }
    template <typename T> T &&await_transform(T &&awaitable) {
        release_guard();
        return std::forward<T>(awaitable);
    }
    std::suspend_never final_suspend() noexcept { return {}; }
    template <typename T> void return_value(T &&value) { deferred.call<void>("resolve", std::forward<T>(value)); }
    EMSCRIPTEN_ALWAYS_INLINE void unhandled_exception() {
        if (internal::__ll2js_val_is_js_exception())
            return internal::__ll2js_val_reject_with_js_exception(deferred.as_handle());
        internal::__ll2js_val_reject_with_exception(
            deferred.as_handle(), [](void *, void *) -> void * { std::rethrow_exception(std::current_exception()); });
    }

  private:
    friend class awaiter;

    // Resumes the coroutine `frame`. An exception that skips destructors never reaches the code that destroys the
    // frame, so a guard on the stack stands for it until the next `co_await`. Another promise type may allocate and
    // await differently.
    template <typename Promise> __attribute__((noinline)) static void run(void *frame) {
        auto coroutine = std::coroutine_handle<Promise>::from_address(frame);
        val frame_guard;
        if constexpr (std::is_same_v<Promise, promise_type>) {
            frame_guard = take_ownership(internal::__ll2js_val_guard_frame(frame, malloc_usable_size(frame)));
            coroutine.promise().guard = &frame_guard;
        }
        coroutine.resume();
    }
    void release_guard() {
        if (guard) *guard = val();
        guard = nullptr;
    }

    val *guard = nullptr;
    val deferred = val::take_ownership(internal::__ll2js_val_create_deferred());
};

class val::awaiter {
  public:
    awaiter(const val &promise) : promise(promise) {}

    bool await_ready() const { return false; }
    template <typename Promise> void await_suspend(std::coroutine_handle<Promise> suspended) {
        coroutine = suspended;
        run = promise_type::run<Promise>;
        val deferred;
        if constexpr (std::is_base_of_v<promise_type, Promise>) {
            deferred = suspended.promise().deferred;
            ends_on_rejection = true;
        }
        internal::__ll2js_val_resume_when_settled(promise.as_handle(), resume, this, deferred.as_handle());
    }
    val await_resume() { return take_outcome(outcome); }

  private:
    // C++ cannot catch a rejection, so it destroys a coroutine that returns a val, and rejects that promise in turn.
    static void *resume(void *pointer, void *outcome) {
        awaiter *self = static_cast<awaiter *>(pointer);
        int settled = self->outcome = reinterpret_cast<intptr_t>(outcome);
        if (settled < 0 && self->ends_on_rejection) {
            self->coroutine.destroy();
            take_outcome(settled);
        }
        self->run(self->coroutine.address());
        return nullptr;
    }

    val promise;
    std::coroutine_handle<> coroutine;
    void (*run)(void *frame) = nullptr;
    int outcome = 0;
    bool ends_on_rejection = false;
};

inline val::awaiter val::operator co_await() const { return {*this}; }

}
