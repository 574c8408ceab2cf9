/* The calls that clang makes for atomics too large or too misaligned for an instruction. No thread switch can
 * interrupt them. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* clang reserves these names for its built-ins, so they are given by a pragma. */
#define PRAGMA(text) _Pragma(#text)
#define DEFINE(result, name, ...)                           \
    PRAGMA(redefine_extname atomic_##name __atomic_##name)  \
    result atomic_##name(__VA_ARGS__);                      \
    result atomic_##name(__VA_ARGS__)

DEFINE(void, load, size_t size, void *address, void *result, [[maybe_unused]] int order) {
    memcpy(result, address, size);
}
DEFINE(void, store, size_t size, void *address, void *value, [[maybe_unused]] int order) {
    memcpy(address, value, size);
}
DEFINE(_Bool, is_lock_free, [[maybe_unused]] size_t size, [[maybe_unused]] void *address) { return 1; }

DEFINE(void, exchange, size_t size, char *address, char *value, char *result, [[maybe_unused]] int order) {
    while (size--) {
        char old = address[size];
        address[size] = value[size];
        result[size] = old;
    }
}

DEFINE(_Bool, compare_exchange, size_t size, void *address, void *expected, void *value, [[maybe_unused]] int success,
       [[maybe_unused]] int failure) {
    _Bool is_equal = !memcmp(address, expected, size);
    memcpy(is_equal ? address : expected, is_equal ? value : address, size);
    return is_equal;
}

#define UPDATE(name, size, type, expression)                                             \
    DEFINE(type, name##_##size, void *address, type value, [[maybe_unused]] int order) { \
        type old, new;                                                                   \
        memcpy(&old, address, size);                                                     \
        new = expression;                                                                \
        memcpy(address, &new, size);                                                     \
        return old;                                                                      \
    }
#define SIZED(size, type)                                                                                         \
    UPDATE(exchange, size, type, value)                                                                           \
    UPDATE(fetch_add, size, type, old + value)                                                                    \
    UPDATE(fetch_sub, size, type, old - value)                                                                    \
    UPDATE(fetch_and, size, type, old & value)                                                                    \
    UPDATE(fetch_or, size, type, old | value)                                                                     \
    UPDATE(fetch_xor, size, type, old ^ value)                                                                    \
    UPDATE(fetch_nand, size, type, ~(old & value))                                                                \
    DEFINE(void, store_##size, void *address, type value, [[maybe_unused]] int order) {                           \
        memcpy(address, &value, size);                                                                            \
    }                                                                                                             \
    DEFINE(type, load_##size, void *address, [[maybe_unused]] int order) {                                        \
        type value;                                                                                               \
        return memcpy(&value, address, size), value;                                                              \
    }                                                                                                             \
    DEFINE(_Bool, compare_exchange_##size, void *address, void *expected, type value, int success, int failure) { \
        return atomic_compare_exchange(size, address, expected, &value, success, failure);                        \
    }
SIZED(2, uint16_t)
SIZED(4, uint32_t)
SIZED(8, uint64_t)
#ifdef __SIZEOF_INT128__
SIZED(16, unsigned __int128)
#endif
