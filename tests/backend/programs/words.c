/* Operations that other translators to JavaScript are known to miscompile. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define KEEP __attribute__((noinline))
#define HIDE(x) ({ volatile __typeof__(x) hidden = (x); hidden; })

KEEP int64_t choose(int c, int64_t a, int64_t b) { return c ? a : b; }
KEEP int64_t narrow(int64_t x) { return (int8_t)x + ((int64_t)(int16_t)(x >> 8) << 20); }
KEEP uint32_t bits(float x) { uint32_t n; return memcpy(&n, &x, 4), n; }
KEEP uint64_t mixed(double a, double b, float c) {
    uint64_t x, y;
    memcpy(&x, &a, 8), memcpy(&y, &b, 8);
    return (x >> 7) ^ (y << 3) ^ bits(c);
}
union any { void *p; uint64_t n; double d; };
KEEP union any same(union any u) { return u; }
typedef int32_t pair __attribute__((vector_size(8)));
KEEP pair swapped(pair p) { return (pair){p[1], p[0]}; }
KEEP void move(float *to, const float *a, const float *b, int c) { *to = c ? -*a : *b; }

int main(void) {
    printf("%llx\n", (long long)choose(HIDE(0), 1, 0x7654321000000001LL));
    printf("%lld\n", (long long)narrow(HIDE(0x1280ff85LL)));
    printf("%u %llu\n", (unsigned)HIDE(4294967295.0), (unsigned long long)HIDE(18446744073709549568.0));
    printf("%lld %lld\n", (long long)HIDE(-4294967296.5), (long long)HIDE(-0.5));
    printf("%x %x\n", bits((float)HIDE(0x20000020000001LL)), bits((float)HIDE(0x8000008000000001ULL)));
    printf("%llx\n", (unsigned long long)mixed(HIDE(1.25), HIDE(-3e100), HIDE(0.1f)));
    printf("%llx\n", (unsigned long long)same((union any){.n = HIDE(0xfedcba9876543210ULL)}).n);

    uint32_t signalling = HIDE(0x7fa00001), moved;
    float source, target;
    memcpy(&source, &signalling, 4);
    move(&target, &source, &source, HIDE(1));
    memcpy(&moved, &target, 4);
    pair back = swapped(swapped((pair){-3, HIDE(0x7ff00001)}));
    printf("%x %d %x\n", moved, back[0], back[1]);

    uint64_t hash = HIDE(1);
    for (int i = 0; i < 2000; i++) {
        uint64_t other = hash * 0x9e3779b97f4a7c15ULL >> (i & 63) | 1;
        hash = (hash << 13 | hash >> 51) + hash / other - (int64_t)hash % (int64_t)other + (uint32_t)hash * other;
    }
    printf("%llx\n", (unsigned long long)hash);
    double volatile tiny[] = {-2.5, 0.1};
    printf("%d %g %g", (int)tiny[0], fabs(tiny[0]), sqrtf(HIDE(2.0f)) * 0.1f);
}
