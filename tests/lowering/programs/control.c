/* setjmp, computed goto, tail calls and empty assembly. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KEEP __attribute__((noinline))
static jmp_buf outer, *current;
static void (*volatile jump)(jmp_buf, int) = longjmp;

KEEP static int descend(int depth, int value) {
    char frame[100];
    snprintf(frame, sizeof frame, "%d", depth);
    if (!depth) jump(*current, value);
    return descend(depth - 1, value) + frame[0];
}

/* Each level has its own buffer, with the same call site. */
KEEP static int nest(int level) {
    jmp_buf here, *before = current;
    current = &here;
    int got = setjmp(here);
    if (!got) return level ? nest(level - 1) : descend(5, 10);
    current = before;
    printf("level %d got %d\n", level, got);
    return level < 3 ? descend(2, got + 1) : got;
}

KEEP static void two_buffers(int seed) {
    sigjmp_buf a, b;
    volatile int turns = 0;
    long long preserved = seed * 0x100000001LL;
    if (sigsetjmp(a, 0)) printf("a %lld\n", preserved);
    double also = seed / 4.0;
    if (sigsetjmp(b, 0)) printf("b %g\n", also);
    if (++turns < 5) siglongjmp(turns % 2 ? a : b, 0);
}

KEEP static int leaks_no_stack(int size) {
    volatile int turns = 0;
    current = &outer;
    setjmp(outer);
    if (++turns > 2000) return turns;
    char array[size];
    snprintf(array, size, "%d", turns);
    return descend(0, array[0]);
}

static int escape(const void *a, const void *b) { longjmp(outer, *(int *)a + *(int *)b); }

KEEP static int interpret(const unsigned char *code) {
    static void *const labels[] = {&&stop, &&add, &&twice, &&again};
    static const int distances[] = {(char *)&&stop - (char *)&&stop, (char *)&&twice - (char *)&&stop};
    int total = 0, turns = 0;
    const unsigned char *next = code;
    goto *labels[*next++];
add: total += *next++; goto *labels[*next++];
twice: total *= 2; goto *labels[*next++];
again: next = code; goto *((char *)&&stop + distances[++turns < 4]);
stop: return total;
}

typedef long long Step(long long, long long);
static Step odd, even;
static Step *volatile steps[] = {even, odd};
KEEP static long long finish(long long n, long long sum) { return n ? sum : -sum; }
KEEP static long long odd(long long n, long long sum) {
    if (!n) __attribute__((musttail)) return finish(n, sum);
    __attribute__((musttail)) return steps[n % 2](n - 1, sum + n);
}
KEEP static long long even(long long n, long long sum) {
    if (n % 100000 == 2) sum += odd(1, 0);
    __attribute__((musttail)) return odd(n, sum + 1);
}
KEEP static int count_down(int n, int sum) {
    if (!n) return sum;
    __attribute__((musttail)) return count_down(n - 1, sum ^ n);
}

KEEP static int tangled(int n) {
    int total = 0;
    if (n & 1) goto inside;
    while (n > 0) {
        total += 3;
    inside:
        total += n--;
    }
    return total;
}

int main(void) {
    printf("%d\n", nest(3));
    two_buffers(3);
    printf("%d\n", leaks_no_stack(100000));
    int numbers[] = {3, 4}, sum = setjmp(outer);
    if (!sum) qsort(numbers, 2, sizeof *numbers, escape);
    printf("%d\n", sum);
    printf("%d\n", interpret((unsigned char[]){1, 5, 2, 1, 7, 3}));
    printf("%lld %d\n", even(3000000, 0), count_down(3000000, 0));
    printf("%d %d\n", tangled(sum), tangled(sum + 1));
    __asm__ volatile("" : "+r"(sum) : : "memory");
    __asm__ volatile("" : "+m"(numbers));
    printf("%d\n", sum);
}
