/* Sequentially consistent operations on plain memory. Each update returns the previous value, and a store its own. */
#ifndef LL2JS_EMSCRIPTEN_ATOMIC_H
#define LL2JS_EMSCRIPTEN_ATOMIC_H

#include <inttypes.h>

#define LL2JS_ATOMIC_ACCESSES(suffix, type)                                        \
    static inline type emscripten_atomic_load_##suffix(const void *address) {      \
        type value;                                                                \
        __atomic_load((type *)address, &value, __ATOMIC_SEQ_CST);                  \
        return value;                                                              \
    }                                                                              \
    static inline type emscripten_atomic_store_##suffix(void *address, type value) { \
        __atomic_store((type *)address, &value, __ATOMIC_SEQ_CST);                 \
        return value;                                                              \
    }
#define LL2JS_ATOMIC_UPDATE(name, builtin, bits)                                                           \
    static inline uint##bits##_t emscripten_atomic_##name##_u##bits(void *address, uint##bits##_t value) { \
        return builtin((uint##bits##_t *)address, value, __ATOMIC_SEQ_CST);                                \
    }
#define LL2JS_ATOMIC_INTEGERS(bits)                                                                    \
    LL2JS_ATOMIC_ACCESSES(u##bits, uint##bits##_t)                                                     \
    LL2JS_ATOMIC_UPDATE(exchange, __atomic_exchange_n, bits)                                           \
    LL2JS_ATOMIC_UPDATE(add, __atomic_fetch_add, bits)                                                 \
    LL2JS_ATOMIC_UPDATE(sub, __atomic_fetch_sub, bits)                                                 \
    LL2JS_ATOMIC_UPDATE(and, __atomic_fetch_and, bits)                                                 \
    LL2JS_ATOMIC_UPDATE(or, __atomic_fetch_or, bits)                                                   \
    LL2JS_ATOMIC_UPDATE(xor, __atomic_fetch_xor, bits)                                                 \
    static inline uint##bits##_t emscripten_atomic_cas_u##bits(void *address, uint##bits##_t expected, \
                                                               uint##bits##_t value) {                 \
        return __sync_val_compare_and_swap((uint##bits##_t *)address, expected, value);                \
    }

LL2JS_ATOMIC_INTEGERS(8)
LL2JS_ATOMIC_INTEGERS(16)
LL2JS_ATOMIC_INTEGERS(32)
LL2JS_ATOMIC_INTEGERS(64)
LL2JS_ATOMIC_ACCESSES(f32, float)
LL2JS_ATOMIC_ACCESSES(f64, double)

static inline void emscripten_atomic_fence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

#undef LL2JS_ATOMIC_ACCESSES
#undef LL2JS_ATOMIC_UPDATE
#undef LL2JS_ATOMIC_INTEGERS

#endif
