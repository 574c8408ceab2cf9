/* Variable arguments, structs by value, and calls through the wrong type. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define KEEP __attribute__((noinline))
typedef struct { double x, y; } Point;
typedef struct { int n; double x; } Mixed;
typedef struct { float a, b, c; } Floats;
typedef struct { char text[37]; } Big;
typedef struct { char a, b, c; } Tiny;
typedef struct { _Alignas(16) long long a; long long b; } Aligned;
typedef float Vector __attribute__((vector_size(16)));

KEEP static void walk(const char *kinds, va_list list) {
    for (; *kinds; kinds++) {
        switch (*kinds) {
        case 'i': printf("%d ", va_arg(list, int)); break;
        case 'l': printf("%lld ", va_arg(list, long long)); break;
        case 'd': printf("%g ", va_arg(list, double)); break;
        case 's': printf("%s ", va_arg(list, char *)); break;
        case 'P': { Point v = va_arg(list, Point); printf("(%g %g) ", v.x, v.y); break; }
        case 'M': { Mixed v = va_arg(list, Mixed); printf("(%d %g) ", v.n, v.x); break; }
        case 'F': { Floats v = va_arg(list, Floats); printf("(%g %g %g) ", v.a, v.b, v.c); break; }
        case 'B': { Big v = va_arg(list, Big); printf("(%s) ", v.text); break; }
        case 'T': { Tiny v = va_arg(list, Tiny); printf("(%d %d %d) ", v.a, v.b, v.c); break; }
        case 'A': { Aligned v = va_arg(list, Aligned); printf("(%lld %lld) ", v.a, v.b); break; }
        case 'V': { Vector v = va_arg(list, Vector); printf("(%g %g) ", v[0], v[3]); break; }
        }
    }
    puts("");
}

KEEP static void show(double first, const char *kinds, ...) {
    va_list list, again;
    printf("%g: ", first);
    va_start(list, kinds);
    va_copy(again, list);
    walk(kinds, list);
    walk(kinds, again);
    va_end(again);
    va_end(list);
}

KEEP int spoil(Big big) { return big.text[0] = 'X', puts(big.text); }
KEEP Mixed swap(Point p) { return (Mixed){p.y, p.x}; }

int old_style();
KEEP int old_style(c, x) char c; float x; { return c + (int)x; }

KEEP int one(int a) { return a + 1; }
KEEP double mix(int a, double b) { return a + b; }
KEEP void nothing(void) { puts("nothing"); }
KEEP int widened(int a) { return a; }
void *volatile pointers[] = {one, mix, nothing, widened};

static int resolved(int x) { return 3 * x; }
int aliased(int) __attribute__((alias("resolved")));
extern int absent(void) __attribute__((weak));
_Thread_local int counter = 5;

__attribute__((constructor(300))) static void second(void) { puts("second"); }
__attribute__((constructor(200))) static void first(void) { puts("first"); }
__attribute__((constructor)) static void third(void) { puts("third"); }
__attribute__((destructor(200))) static void last(void) { puts("last"); }
__attribute__((destructor(300))) static void penultimate(void) { puts("penultimate"); }

int main(void) {
    Point p = {1.5, -2.5};
    Mixed m = {7, 0.25};
    Floats f = {1, 2, 3};
    Big big = {"a struct too large for registers"};
    Tiny t = {1, 2, 3};
    Aligned a = {1LL << 40, -9};
    Vector v = {4, 5, 6, 7};
    show(1, "");
    show(2, "idlsid", 1, 2.5, 1LL << 50, "text", -3, -0.0);
    show(3, "iiiiiiiilddddddddddi", 1, 2, 3, 4, 5, 6, 7, 8, 9LL, 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11);
    show(4, "PMFBTiPPPMMMMiBd", p, m, f, big, t, 4, p, p, p, m, m, m, m, 5, big, 6.5);
    show(5, "iAiAiAVi", 1, a, 2, a, 3, a, v, 4);
    spoil(big);
    puts(big.text);
    m = swap(p);
    printf("%d %g %d\n", m.n, m.x, old_style(3, 4.5));

    printf("%d\n", ((int (*)(int, int, int))pointers[0])(41, 0, 0));
    printf("%g\n", ((double (*)(int, double, void *))pointers[1])(1, 0.5, &p));
    ((int (*)(char *))pointers[2])("ignored");
    printf("%d\n", ((int (*)(unsigned char))pointers[3])(200));
    printf("%d\n", ((int (*)())pointers[0])(9));
    printf("%d %d\n", pointers[0] == (void *)one, pointers[0] == pointers[3]);
    printf("%d %d %d\n", aliased(2), absent ? absent() : -1, ++counter);
}
