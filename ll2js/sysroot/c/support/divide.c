/* 64-bit division, from the division of doubles. */
#include <stdint.h>

static inline __attribute__((always_inline)) int are_32_bit(uint64_t a, uint64_t b)
{
    return !(uint32_t)((a | b) >> 32);
}

uint64_t __ll2js_udiv64(uint64_t a, uint64_t b)
{
    if (are_32_bit(a, b))
        return (uint32_t)a / (uint32_t)b;
    /* Below 2^53 the operands are exact, and the quotient cannot round up to a whole number. */
    if (!(a >> 53))
        return (uint64_t)((double)a / (double)b);
    /* Otherwise estimate from below, twice: the remainder is below 2^15 * b after the first estimate,
       and below 2 * b after the second. */
    double reciprocal = (1 - 0x1p-50) / (double)b;
    uint64_t quotient = (uint64_t)((double)a * reciprocal);
    quotient += (uint32_t)((double)(a - quotient * b) * reciprocal);
    return quotient + (a - quotient * b >= b);
}

uint64_t __ll2js_urem64(uint64_t a, uint64_t b)
{
    return are_32_bit(a, b) ? (uint32_t)a % (uint32_t)b : a - __ll2js_udiv64(a, b) * b;
}

int64_t __ll2js_sdiv64(int64_t a, int64_t b)
{
    if (are_32_bit(a, b))
        return (uint32_t)a / (uint32_t)b;
    uint64_t quotient = __ll2js_udiv64(a < 0 ? -(uint64_t)a : a, b < 0 ? -(uint64_t)b : b);
    return (a ^ b) < 0 ? -quotient : quotient;
}

int64_t __ll2js_srem64(int64_t a, int64_t b)
{
    return are_32_bit(a, b) ? (uint32_t)a % (uint32_t)b : a - (uint64_t)__ll2js_sdiv64(a, b) * b;
}
