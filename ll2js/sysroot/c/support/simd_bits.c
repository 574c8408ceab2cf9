/* Instructions that loop over bits: CRC32, carry-less multiplication, PEXT and PDEP. */
#include <stdint.h>

#define CRC_BIT(crc, polynomial) ((crc) >> 1 ^ ((crc) & 1 ? polynomial : 0))
#define CRC_NIBBLE(n, p) CRC_BIT(CRC_BIT(CRC_BIT(CRC_BIT(n, p), p), p), p)
#define CRC_ROW(n, p) CRC_NIBBLE(n, p), CRC_NIBBLE(n + 1, p), CRC_NIBBLE(n + 2, p), CRC_NIBBLE(n + 3, p)
#define CRC_TABLE(p) {CRC_ROW(0, p), CRC_ROW(4, p), CRC_ROW(8, p), CRC_ROW(12, p)}

/* Updates `crc` with the low `bit_count` bits of `data`. */
static uint32_t update_crc(const uint32_t *table, uint32_t crc, uint32_t data, int bit_count) {
    crc ^= data & UINT32_MAX >> (32 - bit_count);
    for (int i = 0; i < bit_count; i += 4) crc = crc >> 4 ^ table[crc & 15];
    return crc;
}

uint32_t __ll2js_crc32(uint32_t crc, uint32_t data, int bit_count) {
    static const uint32_t table[16] = CRC_TABLE(0xedb88320u);
    return update_crc(table, crc, data, bit_count);
}

uint32_t __ll2js_crc32c(uint32_t crc, uint32_t data, int bit_count) {
    static const uint32_t table[16] = CRC_TABLE(0x82f63b78u);
    return update_crc(table, crc, data, bit_count);
}

/* The low half of the product of two polynomials over GF(2). */
uint64_t __ll2js_carryless_low(uint64_t a, uint64_t b) {
    uint64_t product = 0;
    for (int i = 0; i < 64; i++, a <<= 1, b >>= 1) product ^= a & -(b & 1);
    return product;
}

uint64_t __ll2js_carryless_high(uint64_t a, uint64_t b) {
    return __builtin_bitreverse64(__ll2js_carryless_low(__builtin_bitreverse64(a), __builtin_bitreverse64(b))) >> 1;
}

uint64_t __ll2js_extract_bits(uint64_t value, uint64_t mask) {
    uint64_t result = 0;
    for (uint64_t bit = 1; mask; mask &= mask - 1, bit <<= 1)
        if (value & mask & -mask) result |= bit;
    return result;
}

uint64_t __ll2js_deposit_bits(uint64_t value, uint64_t mask) {
    uint64_t result = 0;
    for (; mask; mask &= mask - 1, value >>= 1)
        if (value & 1) result |= mask & -mask;
    return result;
}
