/* Kernels with SSE intrinsics, each beside a scalar one that gives the same result. `count` is in passes over 4 KB. */
#include <nmmintrin.h>

#include "workloads.h"

enum { SIZE = 4096 };
static _Alignas(16) union { unsigned char bytes[SIZE]; short shorts[SIZE / 2]; float floats[SIZE / 4]; } left, right;

#define LOAD(address) _mm_loadu_si128((const __m128i *)(address))
#define KERNEL static __attribute__((noinline)) unsigned

KERNEL scalar_differences(void) {
    unsigned sum = 0;
    for (int i = 0; i < SIZE; i++) sum += abs(left.bytes[i] - right.bytes[i]);
    return sum;
}
KERNEL simd_differences(void) {
    __m128i sums = _mm_setzero_si128();
    for (int i = 0; i < SIZE; i += 16)
        sums = _mm_add_epi32(sums, _mm_sad_epu8(LOAD(left.bytes + i), LOAD(right.bytes + i)));
    return _mm_extract_epi32(sums, 0) + _mm_extract_epi32(sums, 2);
}

KERNEL scalar_dot_product(void) {
    unsigned sum = 0;
    for (int i = 0; i < SIZE / 2; i++) sum += left.shorts[i] * right.shorts[i];
    return sum;
}
KERNEL simd_dot_product(void) {
    __m128i sums = _mm_setzero_si128();
    for (int i = 0; i < SIZE / 2; i += 8)
        sums = _mm_add_epi32(sums, _mm_madd_epi16(LOAD(left.shorts + i), LOAD(right.shorts + i)));
    sums = _mm_hadd_epi32(sums, sums);
    return _mm_cvtsi128_si32(_mm_hadd_epi32(sums, sums));
}

KERNEL scalar_search(void) {
    unsigned count = 0;
    for (int i = 0; i < SIZE; i++) count += left.bytes[i] == '\n';
    return count;
}
KERNEL simd_search(void) {
    unsigned count = 0;
    for (int i = 0; i < SIZE; i += 16)
        count += __builtin_popcount(_mm_movemask_epi8(_mm_cmpeq_epi8(LOAD(left.bytes + i), _mm_set1_epi8('\n'))));
    return count;
}

static const unsigned char digits[] = "0123456789abcdef";
KERNEL scalar_lookup(void) {
    for (int i = 0; i < SIZE; i++) right.bytes[i] = digits[left.bytes[i] & 15];
    return right.bytes[77];
}
KERNEL simd_lookup(void) {
    for (int i = 0; i < SIZE; i += 16) {
        __m128i indices = _mm_and_si128(LOAD(left.bytes + i), _mm_set1_epi8(15));
        _mm_storeu_si128((__m128i *)(right.bytes + i), _mm_shuffle_epi8(LOAD(digits), indices));
    }
    return right.bytes[77];
}

KERNEL scalar_floats(void) {
    for (int i = 0; i < SIZE / 4; i++) right.floats[i] = (i & 3) + 0.5f * right.floats[i];
    return right.floats[77];
}
KERNEL simd_floats(void) {
    for (float *lanes = right.floats; lanes < right.floats + SIZE / 4; lanes += 4)
        _mm_store_ps(lanes, _mm_add_ps(_mm_setr_ps(0, 1, 2, 3), _mm_mul_ps(_mm_set1_ps(0.5f), _mm_load_ps(lanes))));
    return right.floats[77];
}

static unsigned repeat_kernel(unsigned (*kernel)(void), int count) {
    unsigned checksum = 0;
    for (int i = 0; i < SIZE; i++) left.bytes[i] = i * i >> 3, right.bytes[i] = i % 61;
    for (int pass = 0; pass < count; pass++) left.bytes[pass % SIZE]++, checksum += kernel();
    return checksum;
}

#define FOR_EACH_KERNEL(macro) \
    macro(scalar_differences) macro(simd_differences) macro(scalar_dot_product) macro(simd_dot_product) \
    macro(scalar_search) macro(simd_search) macro(scalar_lookup) macro(simd_lookup) \
    macro(scalar_floats) macro(simd_floats)
#define DEFINE(name) static unsigned run_##name(int count) { return repeat_kernel(name, count); }
#define ENTRY(name) {#name, run_##name},
FOR_EACH_KERNEL(DEFINE)
const struct workload workloads[] = {FOR_EACH_KERNEL(ENTRY){0}};
