#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT __attribute__((used))

int counter = 7;

EXPORT int add(int a, int b) { return a + b; }
EXPORT double scale(float a, double b) { return a * b; }
EXPORT float halve(float a) { return a / 2; }
EXPORT signed char negate_byte(signed char a) { return -a; }
EXPORT unsigned char low_byte(int a) { return a; }
EXPORT bool invert(bool a) { return !a; }
EXPORT int64_t twice(int64_t a) { return a * 2; }
EXPORT size_t length(const char *text) { return text ? strlen(text) : 999; }
EXPORT int count(void) { return ++counter; }
EXPORT const char *echo(const char *text) { return text; }
EXPORT char *second(char **list) { return list[1]; }
EXPORT const char *variable(const char *name) { return getenv(name); }
EXPORT void say(const char *text) { puts(text), fputs("to stderr\n", stderr); }
EXPORT int read_byte(void) { return getchar(); }

EXPORT unsigned sum(const unsigned char *bytes, size_t size) {
  unsigned total = 0;
  while (size--) total += *bytes++;
  return total;
}

EXPORT void sort(int *numbers, size_t size, int (*compare)(const void *, const void *)) {
  qsort(numbers, size, sizeof *numbers, compare);
}

EXPORT int64_t mix(int64_t (*f)(int, double, int64_t, float)) { return f(-1, 2.5, 1LL << 60, 0.5f) + 1; }
EXPORT double narrow(float (*f)(signed char, unsigned short, float)) { return f(-2, 65535, 0.1f); }
EXPORT int (*adder(void))(int, int) { return add; }

EXPORT int with_frame(int (*f)(volatile char *)) {
  volatile char frame[4096];
  frame[0] = 1;
  return f(frame) + frame[0];
}

EXPORT void leave(int status) { exit(status); }
EXPORT void fail(void) { abort(); }
EXPORT int recurse(int depth) {
  static int (*volatile again)(int) = recurse;
  return again(depth + 1) ^ depth;
}

static jmp_buf landing;
EXPORT void jump(int value) { longjmp(landing, value); }
EXPORT int protect(void (*f)(void)) {
  switch (setjmp(landing)) {
  case 0: f(); return 0;
  case 5: return 55;
  default: return -1;
  }
}
