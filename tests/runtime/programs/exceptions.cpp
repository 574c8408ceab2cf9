// Exports that throw, and exports that call JavaScript while an exception is active.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>

#define EXPORT extern "C" __attribute__((used))

extern "C" int call_host(int);
static int live_count;

struct Counted {
    Counted() { live_count++; }
    Counted(const Counted &) { live_count++; }
    ~Counted() { live_count--; }
};

namespace parser {
template <class T, int N> struct Failure : Counted, std::runtime_error {
    using runtime_error::runtime_error;
};
}

// Zero once nothing is alive, in flight or being handled.
EXPORT int count_leaks() { return live_count + std::uncaught_exceptions() + !!std::current_exception(); }

EXPORT int raise_error(int kind) {
    Counted local;
    if (kind == 1) throw parser::Failure<const char *, -3>("bad héader");
    if (kind == 2) throw 7;
    if (kind == 3) throw "text";
    if (kind == 4) std::rethrow_exception(std::make_exception_ptr(std::out_of_range("index")));
    return kind;
}

EXPORT void *get_raise_pointer() { return (void *)raise_error; }

EXPORT int raise_after_host(int kind) { return raise_error(call_host(kind)); }

static int raise_indirectly(int kind) { return raise_after_host(kind) + 1; }
EXPORT void *get_late_pointer() { return (void *)raise_indirectly; }

EXPORT int catch_from_callback(int (*callback)(int)) {
    try {
        Counted local;
        return callback ? callback(1) : call_host(1);
    } catch (const std::runtime_error &error) {
        return error.what()[0];
    }
}

EXPORT int call_in_handlers() {
    try {
        throw Counted();
    } catch (Counted &) {
        try {
            throw;
        } catch (...) {
            return call_host(0);
        }
    }
}

EXPORT void call_while_unwinding() {
    struct Caller {
        ~Caller() { call_host(0); }
    } caller;
    throw Counted();
}

struct Noisy {
    ~Noisy() { std::puts("destroyed"); }
};

int main() { throw Noisy(); }
