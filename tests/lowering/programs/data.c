/* Vectors, atomics, and the miscompilations that users of other translators have reported. */
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define KEEP __attribute__((noinline))
#define HIDE(x) ({ volatile __typeof__(x) hidden = (x); hidden; })
typedef int32_t Ints __attribute__((vector_size(16)));
typedef uint8_t Octets __attribute__((vector_size(16)));
typedef uint64_t Longs __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));

KEEP Ints blend(Ints a, Ints b) { return __builtin_shufflevector(a * b, (Ints)(a > b) & a, 7, 0, 5, 2); }
KEEP Longs regroup(Octets a) { return (Longs)(a + a) >> 3; }
KEEP int count_equal(const uint8_t *a, const uint8_t *b, int n) {
    int count = 0;
    for (int i = 0; i < n; i++) count += a[i] == b[i];
    return count;
}

static void vectors(void) {
    Ints a = {HIDE(1), -2, 30, 4}, r = blend(a, (Ints){5, -6, 7, 2});
    r[HIDE(1)] += r[HIDE(3)];
    printf("%d %d %d %d %d\n", r[0], r[1], r[2], r[3], __builtin_reduce_max(r));
    Longs l = regroup((Octets){HIDE(1), 2, 3, 200, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 255});
    Floats f = __builtin_convertvector(a, Floats) / 4;
    printf("%llx %llx %g %x\n", (long long)l[0], (long long)l[1], f[2], ((Ints)f)[1]);
    uint8_t x[99], y[99];
    for (int i = 0; i < 99; i++) x[i] = i * HIDE(7), y[i] = i * i;
    printf("%d\n", count_equal(x, y, HIDE(99)));
}

static void atomics(void) {
    static _Atomic long long wide = 1LL << 32;
    static unsigned char narrow = 0x0f;
    static _Atomic float real = 1.5f;
    long long expected = 3, before = atomic_fetch_sub(&wide, 1);
    int failed = atomic_compare_exchange_strong(&wide, &expected, 9);
    int swapped = atomic_compare_exchange_strong(&wide, &expected, -9);
    atomic_thread_fence(memory_order_seq_cst);
    __atomic_fetch_nand(&narrow, 0x3c, __ATOMIC_RELAXED);
    __atomic_fetch_min(&narrow, 0xf0, __ATOMIC_RELAXED);
    real += 2;
    printf("%lld %d %d %lld %lld %d %g\n", before, failed, swapped, expected, wide, narrow, (float)real);
}

struct __attribute__((packed)) Packed { char tag; int64_t big; short small; double real; };
typedef union { void *pointer; uint64_t number; double real; } Cell;
KEEP Cell copy_cell(Cell *cell) { return *cell; }
KEEP uint32_t read_word(const char *bytes) { return *(uint32_t *)(bytes + 1); }
KEEP float pick(int which, float a, float b) { float chosen = which ? a : b; return -chosen; }
static uint64_t bits(double x) { uint64_t n; memcpy(&n, &x, 8); return n; }
static float from_bits(uint32_t n) { float x; memcpy(&x, &n, 4); return x; }

static void reported(void) {
    printf("%llx\n", HIDE(1) ? HIDE(0x1234567800000000LL) : HIDE(-1LL));
    printf("%lld %lld\n", (long long)(int8_t)HIDE(0x1180LL), (long long)(int16_t)(HIDE(0x80000000LL) >> 16));
    printf("%u %llu\n", (unsigned)HIDE(4294967295.0), (unsigned long long)HIDE(18446744073709549568.0));
    printf("%a %a\n", (float)HIDE(0x4000004000000001LL), (float)HIDE(0x8000008000000001ULL));
    printf("%llx\n", (long long)(bits(HIDE(1.5)) - bits(HIDE(-0.1)) * 3 + bits(from_bits(HIDE(0x40490fdb)))));
    static struct Packed packed[2];
    packed[HIDE(1)] = (struct Packed){1, -5000000000, -3, 0.1};
    printf("%lld %d %g\n", (long long)packed[HIDE(1)].big, packed[HIDE(1)].small, packed[HIDE(1)].real);
    Cell cell = {.number = 0xfedcba9876543210};
    printf("%llx %x\n", (long long)copy_cell(&cell).number, read_word(HIDE((const char *)"abcdefgh")));
    float chosen = pick(HIDE(1), from_bits(HIDE(0x7fc12345)), 0);
    uint32_t payload;
    memcpy(&payload, &chosen, 4);
    printf("%x\n", payload & 0x7fc00000);
}

int main(void) {
    vectors();
    atomics();
    reported();
    printf("no final newline");
}
