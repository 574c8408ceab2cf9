// The last element of an empty array with a null base is at a negative address, which needs all of a 64-bit pointer.
#include <stdio.h>

int *volatile data;
volatile long length;

__attribute__((noinline)) long count_elements(int *first, int *last) { return last - first + 1; }

int main(void) {
  int *first = data;
  printf("%ld\n", count_elements(first, first + length - 1));
}
