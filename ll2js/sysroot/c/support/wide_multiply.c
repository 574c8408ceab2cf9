/* Multiplication of integers that are too wide to expand inline. */
#include <stdint.h>

/* The low `count` words of a * b, low word first. */
void __ll2js_multiply_words(const uint32_t *a, const uint32_t *b, uint32_t *product, int count) {
    for (int i = 0; i < count; i++) product[i] = 0;
    for (int i = 0; i < count; i++) {
        uint32_t carry = 0;
        for (int j = 0; i + j < count; j++) {
            uint64_t sum = (uint64_t)a[i] * b[j] + product[i + j] + carry;
            product[i + j] = sum;
            carry = sum >> 32;
        }
    }
}
