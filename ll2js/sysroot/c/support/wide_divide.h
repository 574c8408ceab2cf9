#include <stdint.h>

/* Divides unsigned numbers of `count` words, low word first. `dividend` receives the remainder. */
void __ll2js_divide_words(uint32_t *dividend, const uint32_t *divisor, uint32_t *quotient, int count);
