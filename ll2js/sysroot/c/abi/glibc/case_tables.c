/* The tables that glibc's inline toupper and tolower read, from -128 to 255. musl's give 0 outside ASCII. */
#include <stdint.h>

#define FOUR(f, c) f(c), f(c + 1), f(c + 2), f(c + 3)
#define SIXTEEN(f, c) FOUR(f, c), FOUR(f, c + 4), FOUR(f, c + 8), FOUR(f, c + 12)
#define SIXTY_FOUR(f, c) SIXTEEN(f, c), SIXTEEN(f, c + 16), SIXTEEN(f, c + 32), SIXTEEN(f, c + 48)
#define HALF(f, c) SIXTY_FOUR(f, c), SIXTY_FOUR(f, c + 64)

#define UNCHANGED(c) (c == -1 ? -1 : c & 255)
#define toupper(c) (c >= 'a' && c <= 'z' ? c - 32 : UNCHANGED(c))
#define tolower(c) (c >= 'A' && c <= 'Z' ? c + 32 : UNCHANGED(c))

#define TABLE(f)                                                                   \
    const int32_t *const *__ctype_##f##_loc(void) {                                \
        static const int32_t table[] = {HALF(f, -128), HALF(f, 0), HALF(f, 128)};  \
        static const int32_t *const zero = table + 128;                            \
        return &zero;                                                              \
    }
TABLE(toupper)
TABLE(tolower)
