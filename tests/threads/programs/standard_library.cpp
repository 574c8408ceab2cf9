// C++'s thread library and the language's per-thread state. The output does not depend on the schedule.
#include <atomic>
#include <barrier>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <future>
#include <latch>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <sstream>
#include <stdexcept>
#include <stop_token>
#include <syncstream>
#include <thread>
#include <vector>

#include <pthread.h>
#include <unistd.h>

using namespace std::chrono_literals;

template <class Function> static void run_threads(Function function) {
    std::vector<std::thread> threads;
    for (int index = 0; index < 4; index++) threads.emplace_back(function, index);
    for (std::thread &thread : threads) thread.join();
}

static std::atomic<int> attempt_count, destructor_total;

static int initialize_slowly() {
    std::this_thread::sleep_for(1ms);
    if (++attempt_count == 1) throw std::runtime_error("the first attempt fails");
    return 42;
}

static int get_static_value() {
    static int value = initialize_slowly();
    return value;
}

struct Accumulator {
    int value = 1;
    ~Accumulator() { std::this_thread::yield(), destructor_total += value; }
};

static void check_statics() {
    std::atomic<int> total = 0, once_count = 0;
    std::once_flag flag;
    run_threads([&](int index) {
        thread_local Accumulator accumulator;
        accumulator.value += index;
        try {
            total += get_static_value();
        } catch (const std::runtime_error &) {
            total += 1000;
        }
        std::call_once(flag, [&] { std::this_thread::sleep_for(1ms), once_count++; });
    });
    std::printf("statics %d %d %d %d\n", total.load(), attempt_count.load(), once_count.load(),
                destructor_total.load());
}

static void check_futures() {
    std::promise<int> promise;
    std::future<int> doubled = std::async(std::launch::async, [&] { return 2 * promise.get_future().get(); });
    std::printf("futures %d", doubled.wait_for(2ms) == std::future_status::timeout);
    promise.set_value(21);
    std::printf(" %d", doubled.get());
    try {
        std::async([] { throw std::out_of_range("from a task"); }).get();
    } catch (const std::out_of_range &error) {
        std::printf(" %s\n", error.what());
    }
}

static void check_synchronization() {
    std::atomic<char> turn = 0;
    std::latch latch(4);
    int phase_count = 0, order = 0, sum = 0;
    std::barrier barrier(4, [&]() noexcept { phase_count++; });
    std::counting_semaphore<4> semaphore(1);
    std::shared_timed_mutex mutex;
    run_threads([&](int index) {
        for (char seen; (seen = turn) != 3 - index;) turn.wait(seen);
        order = order * 10 + index;
        turn++, turn.notify_all();
        latch.arrive_and_wait();
        for (int phase = 0; phase < 3; phase++) {
            semaphore.acquire();
            int previous = sum;
            std::this_thread::yield();
            sum = previous + 1;
            semaphore.release();
            barrier.arrive_and_wait();
        }
    });
    std::shared_lock reader(mutex);
    bool could_write = std::async(std::launch::async, [&] { return mutex.try_lock_for(1ms); }).get();
    std::printf("synchronization %d %d %d %d\n", order, phase_count, sum, could_write);
}

static void check_stop_tokens() {
    std::ostringstream text;
    std::mutex mutex;
    std::condition_variable_any condition;
    auto wait_for_stop = [&](std::stop_token token) {
        std::osyncstream output(text);
        std::unique_lock lock(mutex);
        output << " (" << condition.wait(lock, token, [] { return false; }) << token.stop_requested() << ")";
    };
    {
        std::jthread first(wait_for_stop), second(wait_for_stop);
        std::this_thread::yield();
    }
    std::printf("stopped%s\n", text.str().c_str());
}

struct Report {
    const char *text;
    ~Report() { std::printf("destroyed %s\n", text); }
};

static void check_forced_unwinding() {
    std::thread([] {
        Report report{"by pthread_exit"};
        try {
            pthread_exit(nullptr);
        } catch (...) {
            std::puts("rethrown");
            throw;
        }
    }).join();
    std::thread sleeper([] {
        Report report{"by cancellation"};
        sleep(100);
    });
    pthread_cancel(sleeper.native_handle());
    sleeper.join();
}

// A constructor can wait for a thread.
static int early_value = std::async(std::launch::async, [] { return 7; }).get();

int main(int count, char **) {
    if (count > 1) std::thread([] { throw std::logic_error("nobody catches this"); }).join();
    std::printf("constructor %d\n", early_value);
    check_statics();
    check_futures();
    check_synchronization();
    check_stop_tokens();
    check_forced_unwinding();
}
