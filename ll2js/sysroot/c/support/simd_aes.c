/* The steps of an AES round (FIPS 197), on a state of 16 bytes in place. */
#include <stdint.h>

static uint8_t substitution[256], inverse_substitution[256];

static uint8_t multiply_by_x(uint8_t byte) { return byte << 1 ^ (byte >> 7) * 0x1b; }

/* x + 1 generates the field, so the inverse of its power n is its power 255 - n. */
static void initialize_tables(void) {
    if (substitution[0]) return;
    uint8_t powers[256] = {1};
    for (int i = 1; i < 256; i++) powers[i] = powers[i - 1] ^ multiply_by_x(powers[i - 1]);
    for (int i = 0; i < 255; i++) {
        unsigned inverse = powers[255 - i];
        unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
        uint8_t result = spread ^ spread >> 8 ^ 0x63;
        substitution[powers[i]] = result;
        inverse_substitution[result] = powers[i];
    }
    substitution[0] = 0x63;
}

/* Shifting the rows moves byte `stride * i` modulo 16 to index i. */
static void shift_and_substitute(uint8_t *state, const uint8_t *table, int stride) {
    uint8_t result[16];
    initialize_tables();
    for (int i = 0; i < 16; i++) result[i] = table[state[i * stride & 15]];
    for (int i = 0; i < 16; i++) state[i] = result[i];
}

/* ShiftRows and SubBytes, and their inverse. */
void __ll2js_aes_substitute(uint8_t *state) { shift_and_substitute(state, substitution, 5); }
void __ll2js_aes_inverse_substitute(uint8_t *state) { shift_and_substitute(state, inverse_substitution, 13); }

static uint32_t multiply_column_by_x(uint32_t column) {
    return (column & 0x7f7f7f7f) << 1 ^ (column >> 7 & 0x01010101) * 0x1b;
}

/* MixColumns. */
void __ll2js_aes_mix(uint32_t *state) {
    for (int i = 0; i < 4; i++) {
        uint32_t next = __builtin_rotateright32(state[i], 8), pairs = state[i] ^ next;
        state[i] = multiply_column_by_x(pairs) ^ next ^ __builtin_rotateright32(pairs, 16);
    }
}

/* InvMixColumns, which is MixColumns after a multiplication by 4y^2 + 5. */
void __ll2js_aes_inverse_mix(uint32_t *state) {
    for (int i = 0; i < 4; i++)
        state[i] ^= multiply_column_by_x(multiply_column_by_x(state[i] ^ __builtin_rotateright32(state[i], 16)));
    __ll2js_aes_mix(state);
}

/* x86's AESKEYGENASSIST. */
void __ll2js_aes_assist_key(uint32_t *key, int round_constant) {
    initialize_tables();
    for (int i = 0; i < 4; i += 2) {
        uint32_t word = 0;
        for (int shift = 0; shift < 32; shift += 8) word |= (uint32_t)substitution[key[i + 1] >> shift & 255] << shift;
        key[i] = word;
        key[i + 1] = __builtin_rotateright32(word, 8) ^ round_constant;
    }
}
