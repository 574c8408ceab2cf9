// Dynamic exception specifications, in C++14.
#include <cstdio>
#include <cstdlib>
#include <exception>

struct Base {
    int id;
    explicit Base(int id) : id(id) {}
    ~Base() { std::printf("destroyed %d\n", id); }
};
struct Derived : Base {
    using Base::Base;
};

static void only_char() throw(char) { throw Base(1); }
static void base_or_int(int kind) throw(int, Base) {
    if (kind) throw 1.5;
    throw Derived(2);
}
static void with_bad_exception() throw(std::bad_exception) { throw Base(4); }
static void nested() throw(long) { only_char(); }
static void nothing() throw() { throw 1; }

int main() {
    std::set_unexpected([] { throw 'c'; });
    try { only_char(); } catch (char c) { std::printf("caught %c\n", c); }
    try { base_or_int(0); } catch (Base &error) { std::printf("allowed %d\n", error.id); }
    std::set_unexpected([] { throw Derived(3); });
    try { base_or_int(1); } catch (Derived &error) { std::printf("converted %d\n", error.id); }
    std::set_unexpected([] { throw; });
    try { with_bad_exception(); } catch (std::bad_exception &) { std::puts("bad_exception"); }
    std::set_unexpected([] {
        std::set_unexpected([] { throw 5L; });
        throw 'n';
    });
    try { nested(); } catch (long number) { std::printf("nested %ld\n", number); }
    std::printf("%d %d\n", std::uncaught_exception(), !!std::current_exception());
    std::set_unexpected([] { std::puts("unexpected"); throw 2; });
    std::set_terminate([] { std::puts("terminate"); std::exit(3); });
    nothing();
}
