/* glibc's locale objects. Its inline `isalpha_l` and the like read tables out of them. */
#include "locale_impl.h"

struct locale {
    struct __locale_struct musl;
    void *other_categories[7];
    const void *classes, *lower, *upper;
};

const void **__ctype_b_loc(void), **__ctype_tolower_loc(void), **__ctype_toupper_loc(void);
locale_t __newlocale(int mask, const char *name, locale_t base);

locale_t duplocale(locale_t old) {
    struct locale *copy = malloc(sizeof *copy);
    if (old == LC_GLOBAL_LOCALE) old = &libc.global_locale;
    if (copy) *copy = (struct locale){*old, {0}, *__ctype_b_loc(), *__ctype_tolower_loc(), *__ctype_toupper_loc()};
    return (locale_t)copy;
}

locale_t newlocale(int mask, const char *name, locale_t base) {
    /* musl changes an allocated base in place. */
    locale_t result = base ? base : duplocale(C_LOCALE);
    if (!result || __newlocale(mask, name, result)) return result;
    if (!base) free(result);
    return 0;
}

/* Every locale writes integers as C does. */
#define IN_ANY_LOCALE(type, name)                                                             \
    type name##_l(const char *text, char **end, int base, [[maybe_unused]] locale_t locale) { \
        return name(text, end, base);                                                         \
    }
IN_ANY_LOCALE(long, strtol)
IN_ANY_LOCALE(long long, strtoll)
IN_ANY_LOCALE(unsigned long, strtoul)
IN_ANY_LOCALE(unsigned long long, strtoull)
