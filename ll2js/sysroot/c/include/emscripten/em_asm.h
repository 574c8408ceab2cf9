/* Inline JavaScript, whose arguments are `$0`, `$1` and so on.
 *
 * The text is a variable in the section "em_asm", which the linker compiles to a function. A signature has one letter
 * for each argument: `i` int, `p` pointer, `j` 64-bit integer, `d` double.
 */
#ifndef LL2JS_EM_ASM_H
#define LL2JS_EM_ASM_H

#include <emscripten/em_macros.h>

LL2JS_C_BEGIN
int emscripten_asm_const_int(const char *code, const char *signature, ...);
void *emscripten_asm_const_ptr(const char *code, const char *signature, ...);
double emscripten_asm_const_double(const char *code, const char *signature, ...);
LL2JS_C_END

#ifdef __cplusplus
extern "C++" {
template <class Type> struct __ll2js_em_asm_type {
    static_assert(__is_scalar(Type) && sizeof(Type) <= 8, "an argument of EM_ASM must be a number or a pointer");
    static const char letter =
        __is_floating_point(Type) ? 'd' : __is_pointer(Type) ? 'p' : sizeof(Type) > 4 ? 'j' : 'i';
};

template <class Function, class... Types>
__attribute__((always_inline)) inline auto __ll2js_em_asm(Function call, const char *code, Types... arguments)
    -> decltype(call(code, code)) {
    static const char signature[] = {__ll2js_em_asm_type<Types>::letter..., 0};
    return call(code, signature, arguments...);
}
}

#define LL2JS_ASM_CALL(call, ...) __ll2js_em_asm(call, __ll2js_code __VA_OPT__(,) __VA_ARGS__)
#else
/* The argument list is padded with values of a type whose letter ends the signature. */
struct __ll2js_padding;
#define LL2JS_PAD (struct __ll2js_padding *)0
#define LL2JS_PAD4 LL2JS_PAD, LL2JS_PAD, LL2JS_PAD, LL2JS_PAD
#define LL2JS_PAD17 LL2JS_PAD4, LL2JS_PAD4, LL2JS_PAD4, LL2JS_PAD4, LL2JS_PAD
#define LL2JS_LETTER(value)                                                                           \
    _Generic((value), struct __ll2js_padding *: 0, float: 'd', double: 'd', long long: 'j',           \
             unsigned long long: 'j', long: sizeof(long) > 4 ? 'j' : 'i',                             \
             unsigned long: sizeof(long) > 4 ? 'j' : 'i',                                             \
             default: __builtin_classify_type(value) == __builtin_classify_type((void *)0) ? 'p' : 'i')
#define LL2JS_LETTER4(a, b, c, d) LL2JS_LETTER(a), LL2JS_LETTER(b), LL2JS_LETTER(c), LL2JS_LETTER(d)
#define LL2JS_SIGNATURE(unused, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, excess, ...)                  \
    _Static_assert(!LL2JS_LETTER(excess), "EM_ASM takes at most 16 arguments in C");                          \
    static const char __ll2js_signature[17] = {LL2JS_LETTER4(a, b, c, d), LL2JS_LETTER4(e, f, g, h),          \
                                               LL2JS_LETTER4(i, j, k, l), LL2JS_LETTER4(m, n, o, p)}
#define LL2JS_EXPAND_SIGNATURE(...) LL2JS_SIGNATURE(__VA_ARGS__)
#define LL2JS_ASM_CALL(call, ...)                                       \
    LL2JS_EXPAND_SIGNATURE(0 __VA_OPT__(,) __VA_ARGS__, LL2JS_PAD17); \
    call(__ll2js_code, __ll2js_signature __VA_OPT__(,) __VA_ARGS__)
#endif

#define LL2JS_ASM(type, text, ...)                                                              \
    (__extension__({                                                                            \
        __attribute__((section("em_asm"), aligned(1))) static const char __ll2js_code[] = text; \
        LL2JS_ASM_CALL(emscripten_asm_const_##type, __VA_ARGS__);                               \
    }))

/* Each macro makes a string of `code` itself, since passing it on would expand the macros in it. */
#define EM_ASM(code, ...) ((void)LL2JS_ASM(int, #code, __VA_ARGS__))
#define EM_ASM_INT(code, ...) LL2JS_ASM(int, #code, __VA_ARGS__)
#define EM_ASM_PTR(code, ...) LL2JS_ASM(ptr, #code, __VA_ARGS__)
#define EM_ASM_DOUBLE(code, ...) LL2JS_ASM(double, #code, __VA_ARGS__)

/* All threads run on the main JavaScript thread. */
#define MAIN_THREAD_EM_ASM EM_ASM
#define MAIN_THREAD_ASYNC_EM_ASM EM_ASM
#define MAIN_THREAD_EM_ASM_INT EM_ASM_INT
#define MAIN_THREAD_EM_ASM_PTR EM_ASM_PTR
#define MAIN_THREAD_EM_ASM_DOUBLE EM_ASM_DOUBLE

/* Emscripten's older names. */
#define EM_ASM_ EM_ASM_INT
#define EM_ASM_ARGS EM_ASM_INT
#define EM_ASM_INT_V EM_ASM_INT
#define EM_ASM_DOUBLE_V EM_ASM_DOUBLE

#endif
