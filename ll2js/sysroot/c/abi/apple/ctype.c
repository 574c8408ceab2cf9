/* The table and the calls behind Apple's <ctype.h> and <wctype.h>. */
#include <stdint.h>

enum { ALPHA = 1 << 8, CONTROL = 1 << 9, DIGIT = 1 << 10, GRAPH = 1 << 11, LOWER = 1 << 12, PUNCT = 1 << 13 };
enum { SPACE = 1 << 14, UPPER = 1 << 15, HEX = 1 << 16, BLANK = 1 << 17, PRINT = 1 << 18, VISIBLE = GRAPH | PRINT };

/* Apple's inline functions read only the types. */
const struct {
    char names[40];
    void *functions[2];
    int32_t invalid;
    uint32_t types[256];
} _DefaultRuneLocale = {.types = {
    [0 ... '\b'] = CONTROL, ['\t'] = CONTROL | SPACE | BLANK, ['\n' ... '\r'] = CONTROL | SPACE,
    [14 ... 31] = CONTROL, [' '] = SPACE | BLANK | PRINT, ['!' ... '/'] = VISIBLE | PUNCT,
    ['0' ... '9'] = VISIBLE | DIGIT | HEX, [':' ... '@'] = VISIBLE | PUNCT,
    ['A' ... 'F'] = VISIBLE | ALPHA | UPPER | HEX, ['G' ... 'Z'] = VISIBLE | ALPHA | UPPER,
    ['[' ... '`'] = VISIBLE | PUNCT,
    ['a' ... 'f'] = VISIBLE | ALPHA | LOWER | HEX, ['g' ... 'z'] = VISIBLE | ALPHA | LOWER,
    ['{' ... '~'] = VISIBLE | PUNCT, [127] = CONTROL,
}};

int __maskrune(int rune, unsigned long mask) {
    return (unsigned)rune < 256 ? _DefaultRuneLocale.types[rune] & mask : 0;
}
int __tolower(int rune) { return __maskrune(rune, UPPER) ? rune + 32 : rune; }
int __toupper(int rune) { return __maskrune(rune, LOWER) ? rune - 32 : rune; }
