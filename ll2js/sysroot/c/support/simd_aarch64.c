/* NEON's estimates of reciprocals and of reciprocal square roots, whose bits the architecture defines.
 *
 * A float is passed as its bit pattern, with the widths of its fraction and exponent fields.
 */
#include <stdint.h>

/* From 256..511, which stands for 0.5 to 1, to 256..511, which stands for 1 to 2. */
static uint32_t estimate_reciprocal(uint32_t scaled) { return ((1 << 19) / (scaled * 2 + 1) + 1) / 2; }

/* From 128..511, which stands for 0.25 to 1, to 256..511: half the greatest root with root^2 * midpoint < 2^28. */
static uint32_t estimate_reciprocal_root(uint32_t scaled) {
    uint32_t midpoint = scaled < 256 ? scaled * 2 + 1 : (scaled | 1) * 2, root = 512;
    for (uint32_t bit = 256; bit; bit >>= 1)
        if (midpoint * (root + bit) * (root + bit) < 1 << 28) root += bit;
    return (root + 1) / 2;
}

uint32_t __ll2js_estimate_fixed_reciprocal(uint32_t value) {
    return value >> 31 ? estimate_reciprocal(value >> 23) << 23 : UINT32_MAX;
}

uint32_t __ll2js_estimate_fixed_reciprocal_root(uint32_t value) {
    return value >> 30 ? estimate_reciprocal_root(value >> 23) << 23 : UINT32_MAX;
}

struct unpacked {
    uint64_t sign, magnitude, infinity, quiet_bit;
    int bias, exponent;  /* The exponent is biased, and below 1 for a subnormal. */
    uint32_t leading_bits;  /* The first nine bits of the normalized significand. */
};

static inline struct unpacked unpack(uint64_t bits, int fraction_bits, int exponent_bits) {
    uint64_t unit = 1ull << fraction_bits, sign_bit = unit << exponent_bits, magnitude = bits & (sign_bit - 1);
    uint64_t significand = magnitude < unit ? magnitude : (magnitude & (unit - 1)) | unit;
    int exponent = magnitude < unit ? 1 : magnitude >> fraction_bits;
    for (; significand && significand < unit; significand <<= 1) exponent--;
    return (struct unpacked){bits & sign_bit, magnitude, sign_bit - unit, unit >> 1,
                             (1 << (exponent_bits - 1)) - 1, exponent, significand >> (fraction_bits - 8)};
}

uint64_t __ll2js_estimate_reciprocal(uint64_t bits, int fraction_bits, int exponent_bits) {
    struct unpacked x = unpack(bits, fraction_bits, exponent_bits);
    if (x.magnitude >= x.infinity) return x.magnitude == x.infinity ? x.sign : bits | x.quiet_bit;
    if (!x.magnitude || x.exponent < -1) return x.sign | x.infinity;
    int exponent = 2 * x.bias - 1 - x.exponent;
    uint64_t significand = (uint64_t)estimate_reciprocal(x.leading_bits) << (fraction_bits - 8);
    if (exponent < 1) return x.sign | significand >> (1 - exponent);
    return x.sign | (significand + ((uint64_t)(exponent - 1) << fraction_bits));
}

uint64_t __ll2js_estimate_reciprocal_root(uint64_t bits, int fraction_bits, int exponent_bits) {
    struct unpacked x = unpack(bits, fraction_bits, exponent_bits);
    if (x.magnitude > x.infinity) return bits | x.quiet_bit;
    if (!x.magnitude) return x.sign | x.infinity;
    if (x.sign) return x.infinity | x.quiet_bit;
    if (x.magnitude == x.infinity) return 0;
    uint64_t fraction = estimate_reciprocal_root(x.leading_bits >> (x.exponent & 1)) & 255;
    return (uint64_t)((3 * x.bias - 1 - x.exponent) / 2) << fraction_bits | fraction << (fraction_bits - 8);
}

/* FRECPX. */
uint64_t __ll2js_invert_exponent(uint64_t bits, int fraction_bits, int exponent_bits) {
    struct unpacked x = unpack(bits, fraction_bits, exponent_bits);
    if (x.magnitude > x.infinity) return bits | x.quiet_bit;
    return x.sign | (bits & x.infinity ? ~bits & x.infinity : x.infinity - 2 * x.quiet_bit);
}
