/* NaNs keep their bits wherever they are only moved, and variadic functions work through any pointer type. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

static volatile int always = 1;
static volatile double zero;
double stored, scaled;
float stored_float;

NOINLINE void put(double x) { stored = x; }
NOINLINE void ignore(double x) { scaled = x * 2; }
NOINLINE double get(void) { return stored; }
NOINLINE double compute_nan(void) { return get() > 0 ? 1 : zero / zero; }
NOINLINE double pick(double x) { return always ? x : x + 1; }
NOINLINE double negate_second(double x, float y, double z) { stored_float = y; scaled = x * z + y; return -z; }
NOINLINE double descend(double x, int depth) {
  if (!depth) return x;
  double result = descend(x, depth - 1);
  scaled += result;
  return result;
}
void (*volatile setters[])(double) = {put, ignore};
double (*volatile getters[])(void) = {get, compute_nan};

static double from_bits(uint64_t bits) { double x; memcpy(&x, &bits, 8); return x; }
static unsigned long long to_bits(double x) { uint64_t bits; memcpy(&bits, &x, 8); return bits; }

int main(void) {
  static volatile uint64_t patterns[] = {0xfffc000012345678, 0x7ff8000000000001, 0x4004000000000000};
  for (int i = 0; i < 3; i++) {
    double x = from_bits(patterns[i]);
    uint32_t float_bits = 0xffc01234 + i;
    float y;
    memcpy(&y, &float_bits, 4);
    setters[0](x);
    printf("%llx %llx", to_bits(stored), to_bits(getters[0]()));
    printf(" %llx %llx", to_bits(pick(x)), to_bits(descend(x, 9)));
    printf(" %llx", to_bits(negate_second(1, y, x)));
    memcpy(&float_bits, &stored_float, 4);
    printf(" %x %f", float_bits, x);
    /* A computed NaN has no payload, whatever was passed or returned before. */
    setters[1](x);
    printf(" %llx", to_bits(getters[1]()) & 0xffffffff);
    setters[0](zero / zero);
    printf(" %llx\n", to_bits(stored) & 0xffffffff);
  }

  char text[64];
  int (*volatile format)(char *, size_t, const char *, int, long long, const char *) = (void *)snprintf;
  int (*volatile unprototyped)() = (void *)snprintf;
  format(text, sizeof text, "%d %lld %s", -5, 1LL << 40, "end");
  puts(text);
  unprototyped(text, sizeof text, "%d %.1f", 7, 2.5);
  puts(text);
}
