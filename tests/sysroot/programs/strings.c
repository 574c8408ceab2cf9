/* The string functions that read words or copy in bulk, at every alignment and short length, and truncated output. */
#define _GNU_SOURCE
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static _Alignas(8) char first[64], second[64];
static unsigned checksum;

static void add_number(long number) { checksum = checksum * 31 + number; }
static void add_pointer(const char *pointer, const char *base) { add_number(pointer ? pointer - base : -1); }

static void add_buffer(void) {
    for (unsigned index = 0; index < sizeof second; index++) add_number(second[index]), second[index] = '#';
}

static void check_string(char *text, char *copy, int length) {
    add_number(strlen(text));
    for (int size = 0; size < 24; size++) {
        add_number(strnlen(text, size));
        add_pointer(memchr(text, 0x180, size), text);
        add_pointer(memchr(text, 1, size), text);
        add_pointer(stpncpy(copy, text, size), copy), add_buffer();
        add_number(snprintf(copy, size, "%-3d%s%#6x", -length, text, length)), add_buffer();
        add_pointer(stpcpy(copy, text), copy);
        copy[length / 2]++;
        int order = memcmp(text, copy, size);
        add_number((order > 0) - (order < 0));
    }
}

int main(void) {
    for (int offset = 0; offset < 8; offset++) {
        for (int length = 0; length < 22; length++) {
            /* These bytes borrow and carry in a test for a zero byte. */
            memset(first, offset & 4 ? 0x80 : 0, sizeof first);
            for (int index = 0; index < length; index++) first[offset + index] = "\x7f\xff\x02\x81"[index % 4];
            if (length) first[offset + length - 1] = offset & 1 ? 1 : 0x80;
            first[offset + length] = 0;
            check_string(first + offset, second + offset % 5, length);
        }
        printf("%u\n", checksum);
    }
    static volatile double operands[] = {5.5, -0.0, -3, 1e300, 1e-310, INFINITY, NAN};
    for (int index = 0; index < 49; index++) {
        errno = 0;
        double wide = fmod(operands[index / 7], operands[index % 7]);
        printf("%.17g %d ", isnan(wide) ? NAN : wide, errno == EDOM);
        float narrow = fmodf(operands[index / 7], operands[index % 7]);
        printf("%.9g\n", isnan(narrow) ? NAN : narrow);
    }
    printf("%llx %+5.1f %08.2f % g\n", 0x100000000f0ULL, 1.5, -2.25, 3.0);
}
