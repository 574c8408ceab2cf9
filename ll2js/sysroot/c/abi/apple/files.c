/* The variants that _DARWIN_C_SOURCE selects, and the categories of setlocale. */
#include <locale.h>
#include <stdio.h>

FILE *fopen$DARWIN_EXTSN(const char *path, const char *mode) { return fopen(path, mode); }
FILE *fdopen$DARWIN_EXTSN(int fd, const char *mode) { return fdopen(fd, mode); }

#undef setlocale
char *setlocale(int category, const char *name) {
    static const char musl_categories[] = {LC_ALL, LC_COLLATE, LC_CTYPE, LC_MONETARY, LC_NUMERIC, LC_TIME, LC_MESSAGES};
    return (unsigned)category < sizeof musl_categories ? __musl_setlocale(musl_categories[category], name) : 0;
}
