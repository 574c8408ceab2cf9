/* Long division of integers of any width, one 32-bit digit at a time. */
#include "wide_divide.h"

/* The words `high` down to `low` as one number. Those outside 0..count-1 are zero. */
static double words_to_double(const uint32_t *words, int count, int high, int low) {
    double value = 0;
    for (int i = high; i >= low; i--) value = value * 0x1p32 + (i >= 0 && i < count ? words[i] : 0);
    return value;
}

/* Subtracts digit * divisor from `length` words, and returns the borrow from the next word. */
static uint32_t subtract_multiple(uint32_t *minuend, const uint32_t *divisor, int length, uint32_t digit) {
    uint32_t carry = 0;
    for (int i = 0; i < length; i++) {
        uint64_t product = (uint64_t)digit * divisor[i] + carry;
        carry = (uint32_t)(product >> 32) + (minuend[i] < (uint32_t)product);
        minuend[i] -= (uint32_t)product;
    }
    return carry;
}

static int is_less(const uint32_t *a, const uint32_t *b, int length) {
    while (length--)
        if (a[length] != b[length]) return a[length] < b[length];
    return 0;
}

void __ll2js_divide_words(uint32_t *dividend, const uint32_t *divisor, uint32_t *quotient, int count) {
    int length = count;
    for (int i = 0; i < count; i++) quotient[i] = 0;
    while (length && !divisor[length - 1]) length--;
    while (count && !dividend[count - 1]) count--;
    if (!length) return;
    /* Slightly too small, so that an estimate is the true digit or one less. */
    double reciprocal = (1 - 0x1p-45) / words_to_double(divisor, length, length - 1, length - 3);
    for (int digit_index = count - length; digit_index >= 0; digit_index--) {
        int top = digit_index + length;
        uint32_t digit = words_to_double(dividend, count, top, top - 3) * reciprocal;
        uint32_t high_word =
            (top < count ? dividend[top] : 0) - subtract_multiple(dividend + digit_index, divisor, length, digit);
        if (high_word || !is_less(dividend + digit_index, divisor, length)) {
            subtract_multiple(dividend + digit_index, divisor, length, 1);
            digit++;
        }
        if (top < count) dividend[top] = 0;
        quotient[digit_index] = digit;
    }
}
