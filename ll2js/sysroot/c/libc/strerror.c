/* strerror, with glibc's messages. */
#include <errno.h>
#include <locale.h>
#include <string.h>

/* Each entry is one byte for the errno value, followed by its message. */
static const struct {
#define E(number, text) unsigned char is_##number; char text_##number[sizeof text];
#include "messages.inc"
#undef E
} entries = {
#define E(number, text) number, text,
#include "messages.inc"
#undef E
};

char *strerror(int number) {
    static char unknown[32] = "Unknown error ";
    for (const char *entry = (const char *)&entries; entry < (const char *)(&entries + 1); entry += strlen(entry) + 1)
        if ((unsigned char)*entry++ == number) return (char *)entry;
    char *end = unknown + 14;
    unsigned magnitude = number < 0 ? -(unsigned)number : number;
    if (number < 0) *end++ = '-';
    for (unsigned quotient = magnitude; quotient >= 10; quotient /= 10) end++;
    end[1] = 0;
    do *end-- = '0' + magnitude % 10;
    while (magnitude /= 10);
    return unknown;
}

char *__strerror_l(int number, [[maybe_unused]] locale_t locale) { return strerror(number); }
weak_alias(__strerror_l, strerror_l);
