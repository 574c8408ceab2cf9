/* With --async wait_for,measure: calls that suspend, under every kind of frame. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define KEEP __attribute__((noinline))
#ifdef IMPORTS
int wait_for(int n);
double measure(double x);
#else
int wait_for(int n) { return n + 1; }
double measure(double x) { return x / 2; }
#endif

typedef struct { long long a; double b; } Pair;
static jmp_buf buffer;

KEEP static long long recurse(int depth, long long wide, float narrow) {
    char text[depth + 20];
    snprintf(text, sizeof text, "depth %d", depth);
    long long below = depth ? recurse(depth - 1, wide * 3, narrow / 2) : wait_for(0);
    printf("%s %d %g\n", text, wait_for(depth), narrow);
    return below + wide;
}

KEEP Pair pair(int n) { return (Pair){(long long)wait_for(n) << 33, measure(n)}; }

KEEP static int sum(int count, ...) {
    va_list list;
    int total = 0;
    va_start(list, count);
    while (count--) total += wait_for(va_arg(list, int));
    va_end(list);
    return total;
}

static int compare(const void *a, const void *b) { return wait_for(*(int *)a) - wait_for(*(int *)b); }
KEEP static void fail(void) { longjmp(buffer, wait_for(8)); }
static int (*volatile pointer)(int) = wait_for;

int run(int n) {
    printf("%lld\n", recurse(n, 1LL << 40, 1));
    Pair p = pair(n);
    printf("%lld %g %d %d\n", p.a, p.b, sum(3, 10, 20, 30), pointer(4));
    int numbers[] = {5, 3, 9, 1}, total = 0;
    qsort(numbers, 4, sizeof *numbers, compare);
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < numbers[i]; j++) total = total * 3 % 1000 + (j % 2 ? wait_for(i) : j);
    int got = setjmp(buffer);
    if (!got) fail();
    printf("%d %d\n", total, got);
    return total;
}

#ifndef IMPORTS
int main(void) { printf("%d\n", run(3)); }
#endif
