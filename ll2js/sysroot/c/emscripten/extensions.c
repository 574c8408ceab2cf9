/* The functions that Emscripten adds to the standard headers. */
#include <ctype.h>

char *strlwr(char *text) {
    for (char *cursor = text; *cursor; cursor++) *cursor = tolower((unsigned char)*cursor);
    return text;
}

char *strupr(char *text) {
    for (char *cursor = text; *cursor; cursor++) *cursor = toupper((unsigned char)*cursor);
    return text;
}

int dysize(int year) { return 365 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)); }
