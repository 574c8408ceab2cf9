/* Compressible sample data, and a checksum that needs no library. */
#include <stdio.h>
#include <string.h>

enum { WIDTH = 203, HEIGHT = 150, SAMPLE_SIZE = WIDTH * HEIGHT * 4 };
static unsigned char sample[SAMPLE_SIZE];

static void generate_sample(void) {
    unsigned state = 1;
    for (int i = 0; i < SAMPLE_SIZE; i++) {
        int x = i / 4 % WIDTH, y = i / 4 / WIDTH;
        state = state * 1664525 + 1013904223;
        sample[i] = x / 16 % 2 ? x * (i % 4) + y + (state >> 29) : x * y >> (i % 4 + 3);
    }
}

static void print_checksum(const char *label, const void *data, size_t size) {
    unsigned checksum = 2166136261;
    for (size_t i = 0; i < size; i++) checksum = (checksum ^ ((const unsigned char *)data)[i]) * 16777619;
    printf("%s %zu %08x\n", label, size, checksum);
}
