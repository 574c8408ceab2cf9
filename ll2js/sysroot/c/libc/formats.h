/* Definitions for the patched vfprintf.c, which includes this file after the argument types. */

/* The features that the program's format strings can use. The front end defines it, and LLVM drops the others. */
extern const unsigned __ll2js_formats;
enum { FLOATS = 1, ERROR_TEXT = 2, WIDE_TEXT = 4, POSITIONS = 8, COUNTS = 16, BINARY = 32 };
#define REQUIRE_FEATURE(feature) if (!(__ll2js_formats & (feature))) goto inval;

/* C23's %b, as cases of musl's switch. The case before them falls through. */
#define BINARY_CASE                                                                  \
    if (0) {                                                                         \
    case 'b':                                                                        \
    case 'B':                                                                        \
        REQUIRE_FEATURE(BINARY)                                                      \
        a = z;                                                                       \
        for (uintmax_t remaining_bits = arg.i; remaining_bits; remaining_bits >>= 1) \
            *--a = '0' + (remaining_bits & 1);                                       \
        if (arg.i && fl & ALT_FORM) prefix = t == 'b' ? "0b" : "0B", pl = 2;         \
        goto digits_done;                                                            \
    }

#define TYPE_BIT(name) (1 << (name))
#define IF_64_BITS(type, names) (sizeof(type) == 8 ? names : 0)
enum {
    TYPES_64_BIT = TYPE_BIT(ULLONG) | TYPE_BIT(LLONG) | TYPE_BIT(IMAX) | TYPE_BIT(UMAX) |
        IF_64_BITS(long, TYPE_BIT(PTR) | TYPE_BIT(LONG) | TYPE_BIT(ULONG) | TYPE_BIT(SIZET) | TYPE_BIT(PDIFF) |
                             TYPE_BIT(UIPTR)),
    SIGNED_TYPES = TYPE_BIT(INT) | TYPE_BIT(LONG) | TYPE_BIT(SHORT) | TYPE_BIT(CHAR) | TYPE_BIT(PDIFF),
};

/* One `va_arg` for each width. musl has one for each type, and on x86-64 each is many instructions. */
static void pop_arg(union arg *arg, int type, va_list *list) {
    if (__ll2js_formats & FLOATS && type == DBL) {
        arg->f = va_arg(*list, double);
    } else if (__ll2js_formats & FLOATS && type == LDBL) {
        arg->wide = va_arg(*list, long double);
    } else if (TYPE_BIT(type) & TYPES_64_BIT) {
        arg->i = va_arg(*list, unsigned long long);
    } else {
        int padding_bits = TYPE_BIT(type) & (TYPE_BIT(SHORT) | TYPE_BIT(USHORT)) ? 16
                           : TYPE_BIT(type) & (TYPE_BIT(CHAR) | TYPE_BIT(UCHAR)) ? 24
                                                                                 : 0;
        unsigned bits = va_arg(*list, unsigned) << padding_bits;
        arg->i = TYPE_BIT(type) & SIGNED_TYPES ? (long long)((int)bits >> padding_bits) : bits >> padding_bits;
    }
}
