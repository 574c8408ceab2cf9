/* Run-length coding, as a library to test from JavaScript:
 *
 *     ll2js-cc -O2 runs.c --export encode,decode -o runs.js && node --test runs.test.js
 */
#include <stddef.h>

/* Writes a count and a byte for each run. `out` must hold 2 * `size` bytes. Returns the output size. */
size_t encode(const unsigned char *in, size_t size, unsigned char *out) {
  size_t written = 0;
  for (size_t i = 0, run; i < size; i += run) {
    for (run = 1; run < 255 && i + run < size && in[i + run] == in[i];) run++;
    out[written++] = run;
    out[written++] = in[i];
  }
  return written;
}

/* Returns the output size, or -1 if the input is malformed or the output exceeds `capacity`. */
long decode(const unsigned char *in, size_t size, unsigned char *out, size_t capacity) {
  size_t written = 0;
  if (size % 2) return -1;
  for (size_t i = 0; i < size; i += 2) {
    if (!in[i] || in[i] > capacity - written) return -1;
    for (int n = 0; n < in[i]; n++) out[written++] = in[i + 1];
  }
  return written;
}
