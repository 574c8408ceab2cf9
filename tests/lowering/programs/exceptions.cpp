// Exceptions, alone and mixed with longjmp and with C frames.
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <exception>

#define KEEP __attribute__((noinline))
struct Noisy { const char *name; ~Noisy() { std::printf("~%s\n", name); } };
struct Left { int left = 1; virtual ~Left() {} };
struct Right { int right = 2; virtual ~Right() {} };
struct Both : Left, Right {};
struct Pair { long long a; double b; };
static std::jmp_buf buffer;

KEEP Pair raise(int kind) {
    Noisy noisy{"raise"};
    if (kind == 0) throw 42;
    if (kind == 1) throw Both();
    if (kind == 2) throw "text";
    if (kind == 3) throw 1.5;
    return {kind, 0.5};
}

KEEP void only_int(int kind) {
    try { std::printf("%g\n", raise(kind).b); } catch (int n) { std::printf("int %d\n", n); }
}

struct Catcher { ~Catcher() { only_int(0); } };

KEEP void either(int jumps) { if (jumps) std::longjmp(buffer, 1); throw 7; }

int main() {
    for (int kind = 0; kind < 5; kind++) {
        try {
            Catcher catcher;
            try { only_int(kind); } catch (const char *text) { std::puts(text); throw; }
        } catch (Right &right) {
            std::printf("right %d\n", right.right);
        } catch (...) {
            std::puts("something");
        }
    }
    std::exception_ptr saved;
    try { raise(1); } catch (...) { saved = std::current_exception(); }
    try { std::rethrow_exception(saved); } catch (Left &left) { std::printf("left %d\n", left.left); }
    if (!setjmp(buffer))
        for (int jumps = 0; jumps < 2; jumps++)
            try { either(jumps); } catch (...) { std::puts("caught"); }
    std::puts("jumped");
}
