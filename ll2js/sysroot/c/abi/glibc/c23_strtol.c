/* C23's strtol family, which also takes a 0b prefix. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <limits.h>

/* Returns the first digit if `text` is a binary number with a 0b prefix, and otherwise null. */
static const char *find_binary_digits(const char *text, int base, int *is_negative) {
    while (isspace(*text)) text++;
    *is_negative = *text == '-';
    text += *is_negative || *text == '+';
    return (base == 0 || base == 2) && text[0] == '0' && (text[1] | 32) == 'b' && (text[2] | 1) == '1' ? text + 2 : 0;
}

#define UNSIGNED(type, name)                                               \
    type __isoc23_##name(const char *text, char **end, int base) {         \
        int is_negative;                                                   \
        const char *digits = find_binary_digits(text, base, &is_negative); \
        if (!digits) return name(text, end, base);                         \
        type value = name(digits, end, 2);                                 \
        return is_negative && value != (type)-1 ? -value : value;          \
    }
#define SIGNED(type, name, max_value)                                                                \
    type __isoc23_##name(const char *text, char **end, int base) {                                   \
        int is_negative;                                                                             \
        const char *digits = find_binary_digits(text, base, &is_negative);                           \
        if (!digits) return name(text, end, base);                                                   \
        unsigned long long value = strtoull(digits, end, 2), limit = max_value + 0ULL + is_negative; \
        if (value > limit) errno = ERANGE, value = limit;                                            \
        return is_negative ? -value : value;                                                         \
    }
UNSIGNED(unsigned long, strtoul)
UNSIGNED(unsigned long long, strtoull)
SIGNED(long, strtol, LONG_MAX)
SIGNED(long long, strtoll, LLONG_MAX)
weak_alias(__isoc23_strtoull, __isoc23_strtoumax);
weak_alias(__isoc23_strtoll, __isoc23_strtoimax);
