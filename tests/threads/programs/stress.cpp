// 1,000 threads pass seeded tokens through mutexes, condition variables and exceptions. Every token must arrive once,
// and every allocation must be freed. The first argument is the seed.
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <exception>
#include <future>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

constexpr int THREAD_COUNT = 1000, CHANNEL_COUNT = 7, TOKENS_PER_THREAD = 4, CHANNEL_CAPACITY = 3;

static std::atomic<long> allocation_count, object_count, error_count;

void *operator new(std::size_t size) {
    allocation_count++;
    if (void *block = std::malloc(size)) return block;
    throw std::bad_alloc();
}
void operator delete(void *block) noexcept { allocation_count -= block != nullptr, std::free(block); }
void operator delete(void *block, std::size_t) noexcept { operator delete(block); }

struct Counted {
    Counted() { object_count++; }
    Counted(const Counted &) { object_count++; }
    ~Counted() { object_count--; }
};

struct Token : Counted { uint32_t value; };

struct Random : Counted {
    uint32_t state;
    uint32_t get_next() { return (state = state * 1664525 + 1013904223) >> 8; }
};
static thread_local Random generator;

static void switch_randomly() {
    if (generator.get_next() % 3 == 0) std::this_thread::yield();
}

// The order in which the tokens were received.
static std::atomic<uint32_t> schedule_hash;

class Channel {
    std::mutex mutex;
    std::condition_variable has_space, has_token;
    std::deque<std::exception_ptr> tokens;

public:
    void send(std::exception_ptr token) {
        std::unique_lock lock(mutex);
        has_space.wait(lock, [&] { return tokens.size() < CHANNEL_CAPACITY; });
        switch_randomly();
        tokens.push_back(token);
        has_token.notify_one();
    }

    [[noreturn]] void throw_next() {
        std::unique_lock lock(mutex);
        has_token.wait(lock, [&] { return !tokens.empty(); });
        std::exception_ptr token = tokens.front();
        switch_randomly();
        tokens.pop_front();
        has_space.notify_all();
        std::rethrow_exception(token);
    }
};

struct SwitchWhileUnwinding {
    ~SwitchWhileUnwinding() {
        switch_randomly();
        error_count += std::uncaught_exceptions() != 1;
    }
};

[[noreturn]] __attribute__((noinline)) static void throw_token(int depth, uint32_t value) {
    SwitchWhileUnwinding guard;
    auto owned = std::make_unique<Counted>();
    if (depth) throw_token(depth - 1, value);
    throw Token{{}, value};
}

static uint64_t produce_tokens(Channel &channel) {
    uint64_t total = 0;
    Random values{{}, generator.state + 1};
    for (int i = 0; i < TOKENS_PER_THREAD; i++) {
        uint32_t value = values.get_next();
        try {
            throw_token(value % 4, value);
        } catch (const Token &) {
            switch_randomly();
            channel.send(std::current_exception());
        }
        total += value;
    }
    return total;
}

static uint64_t consume_tokens(Channel &channel) {
    uint64_t total = 0;
    for (int i = 0; i < TOKENS_PER_THREAD; i++) {
        try {
            try {
                channel.throw_next();
            } catch (...) {
                switch_randomly();
                throw;
            }
        } catch (const Token &token) {
            total += token.value;
            schedule_hash = schedule_hash * 31 + token.value;
        }
    }
    return total;
}

// Even threads produce and odd ones consume. Every third is detached.
static void run_round(uint32_t seed) {
    auto channels = std::make_unique<Channel[]>(CHANNEL_COUNT);
    std::vector<std::thread> threads;
    std::vector<std::future<uint64_t>> totals;
    std::promise<void> start;
    std::shared_future<void> started = start.get_future();
    for (int index = 0; index < THREAD_COUNT; index++) {
        std::packaged_task<uint64_t()> task([&channels, started, index, seed] {
            generator.state = seed + index * 7919;
            started.wait();
            return (index % 2 ? consume_tokens : produce_tokens)(channels[index / 2 % CHANNEL_COUNT]);
        });
        totals.push_back(task.get_future());
        std::thread thread(std::move(task));
        if (index % 3) threads.push_back(std::move(thread));
        else thread.detach();
    }
    start.set_value();
    uint64_t sums[2] = {};
    for (int index = 0; index < THREAD_COUNT; index++) sums[index % 2] += totals[index].get();
    for (std::thread &thread : threads) thread.join();
    std::printf("sent %llu, received %llu\n", (unsigned long long)sums[0], (unsigned long long)sums[1]);
}

int main(int, char **arguments) {
    uint32_t seed = std::atoi(arguments[1]);
    // The C++ library allocates some state for good with the first thread.
    std::thread([] {}).join();
    long initial_allocation_count = allocation_count;
    // The heap cannot hold the stacks of two rounds, unless the first frees them.
    for (int round = 0; round < 2; round++) {
        run_round(seed + round);
        while (object_count || allocation_count != initial_allocation_count) std::this_thread::yield();
    }
    std::printf("errors %ld\n", error_count.load());
    std::printf("schedule %u\n", schedule_hash.load());
}
