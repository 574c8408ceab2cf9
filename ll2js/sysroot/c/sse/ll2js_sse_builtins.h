/* The x86 builtins behind clang's MMX and SSE headers, for wasm32.
 *
 * Those that only move lanes are generic vector code. The others are intrinsics named `llvm.ll2js.x86.RULE`, which
 * legalize/intrinsics/_simd/x86.py lowers as it does x86's own.
 */
#ifdef __cplusplus
extern "C" {
#endif

typedef char __ll2js_bytes __attribute__((__vector_size__(16)));
typedef short __ll2js_words __attribute__((__vector_size__(16)));
typedef int __ll2js_dwords __attribute__((__vector_size__(16)));
typedef long long __ll2js_qwords __attribute__((__vector_size__(16)));
typedef float __ll2js_floats __attribute__((__vector_size__(16)));
typedef double __ll2js_doubles __attribute__((__vector_size__(16)));
typedef long long __ll2js_mmx __attribute__((__vector_size__(8)));
typedef char __ll2js_mmx_bytes __attribute__((__vector_size__(8)));
typedef short __ll2js_mmx_words __attribute__((__vector_size__(8)));
typedef int __ll2js_mmx_dwords __attribute__((__vector_size__(8)));

#define __X86_DECLARE(result, name, rule, ...) \
    result __builtin_ia32_##name(__VA_ARGS__) __asm__("llvm.ll2js.x86." #rule) __attribute__((__nothrow__))
#define __X86_PURE_AS(result, name, rule, ...) \
    __X86_DECLARE(result, name, rule, __VA_ARGS__) __attribute__((__const__));
#define __X86_PURE(result, name, ...) __X86_PURE_AS(result, name, name, __VA_ARGS__)
#define __X86_BINARY(type, name) __X86_PURE(type, name, type, type)
#define __X86_MMX(name) __X86_BINARY(__ll2js_mmx, name)
#define __X86_MMX_AND_SSE(result, name, operand) __X86_MMX(name) __X86_PURE(result, name##128, operand, operand)
#define __X86_INLINE static __inline__ __attribute__((__always_inline__, __nodebug__))

/* Integer arithmetic. */
#define __X86_MMX_BWD(name) __X86_MMX(name##b) __X86_MMX(name##w) __X86_MMX(name##d)
#define __X86_MMX_ADDITION(name) \
    __X86_MMX_BWD(name) __X86_MMX(name##q) __X86_MMX(name##sb) __X86_MMX(name##sw) \
    __X86_MMX(name##usb) __X86_MMX(name##usw)
__X86_MMX_ADDITION(padd) __X86_MMX_ADDITION(psub) __X86_MMX_BWD(pcmpeq) __X86_MMX_BWD(pcmpgt)
__X86_MMX(pand) __X86_MMX(pandn) __X86_MMX(por) __X86_MMX(pxor) __X86_MMX(pmullw) __X86_MMX(pmuludq)
__X86_MMX(pmaxsw) __X86_MMX(pmaxub) __X86_MMX(pminsw) __X86_MMX(pminub)
__X86_MMX(punpckhbw) __X86_MMX(punpckhwd) __X86_MMX(punpckhdq) __X86_MMX(punpcklbw) __X86_MMX(punpcklwd) __X86_MMX(punpckldq)
__X86_PURE(__ll2js_mmx, pabsb, __ll2js_mmx)
__X86_PURE(__ll2js_mmx, pabsw, __ll2js_mmx)
__X86_PURE(__ll2js_mmx, pabsd, __ll2js_mmx)
#define __X86_BYTES(name) __X86_MMX_AND_SSE(__ll2js_bytes, name, __ll2js_bytes)
#define __X86_WORDS(name) __X86_MMX_AND_SSE(__ll2js_words, name, __ll2js_words)
#define __X86_DWORDS(name) __X86_MMX_AND_SSE(__ll2js_dwords, name, __ll2js_dwords)
__X86_BYTES(pavgb) __X86_BYTES(pshufb) __X86_BYTES(psignb)
__X86_WORDS(pavgw) __X86_WORDS(psignw) __X86_WORDS(pmulhw) __X86_WORDS(pmulhuw) __X86_WORDS(pmulhrsw)
__X86_WORDS(phaddw) __X86_WORDS(phaddsw) __X86_WORDS(phsubw) __X86_WORDS(phsubsw)
__X86_DWORDS(psignd) __X86_DWORDS(phaddd) __X86_DWORDS(phsubd)
__X86_MMX_AND_SSE(__ll2js_bytes, packsswb, __ll2js_words)
__X86_MMX_AND_SSE(__ll2js_bytes, packuswb, __ll2js_words)
__X86_MMX_AND_SSE(__ll2js_words, packssdw, __ll2js_dwords)
__X86_MMX_AND_SSE(__ll2js_words, pmaddubsw, __ll2js_bytes)
__X86_MMX_AND_SSE(__ll2js_dwords, pmaddwd, __ll2js_words)
__X86_MMX_AND_SSE(__ll2js_qwords, psadbw, __ll2js_bytes)
__X86_PURE(__ll2js_words, packusdw128, __ll2js_dwords, __ll2js_dwords)
__X86_PURE(__ll2js_qwords, pmuludq128, __ll2js_dwords, __ll2js_dwords)
__X86_PURE(__ll2js_qwords, pmuldq128, __ll2js_dwords, __ll2js_dwords)
__X86_PURE(__ll2js_words, mpsadbw128, __ll2js_bytes, __ll2js_bytes, int)
__X86_PURE(__ll2js_words, phminposuw128, __ll2js_words)
__X86_PURE(__ll2js_bytes, pblendvb128, __ll2js_bytes, __ll2js_bytes, __ll2js_bytes)
__X86_PURE(__ll2js_mmx, pshufw, __ll2js_mmx, int)
__X86_PURE(int, pmovmskb, __ll2js_mmx)
__X86_PURE(int, pmovmskb128, __ll2js_bytes)
#define __X86_TEST(flag) __X86_PURE(int, ptest##flag##128, __ll2js_qwords, __ll2js_qwords)
__X86_TEST(z) __X86_TEST(c) __X86_TEST(nzc)

#define __X86_SHIFT(name, size, type) \
    __X86_MMX_AND_SSE(type, name##size, type) \
    __X86_PURE_AS(__ll2js_mmx, name##size##i, name##i##size, __ll2js_mmx, int) \
    __X86_PURE_AS(type, name##size##i128, name##i##size##128, type, int)
#define __X86_SHIFTS(name) \
    __X86_SHIFT(name, w, __ll2js_words) __X86_SHIFT(name, d, __ll2js_dwords) __X86_SHIFT(name, q, __ll2js_qwords)
__X86_SHIFTS(psll) __X86_SHIFTS(psrl) __X86_SHIFTS(psra)

#define __X86_STRINGS(result, output) \
    __X86_PURE(result, pcmpistr##output##128, __ll2js_bytes, __ll2js_bytes, int) \
    __X86_PURE(result, pcmpestr##output##128, __ll2js_bytes, int, __ll2js_bytes, int, int)
__X86_STRINGS(__ll2js_bytes, m) __X86_STRINGS(int, i)
__X86_STRINGS(int, ia) __X86_STRINGS(int, ic) __X86_STRINGS(int, io) __X86_STRINGS(int, is) __X86_STRINGS(int, iz)
__X86_PURE_AS(unsigned, crc32qi, crc32.32.8, unsigned, unsigned char)
__X86_PURE_AS(unsigned, crc32hi, crc32.32.16, unsigned, unsigned short)
__X86_PURE_AS(unsigned, crc32si, crc32.32.32, unsigned, unsigned)
__X86_PURE_AS(unsigned long long, crc32di, crc32.64.64, unsigned long long, unsigned long long)

/* Floating point. `p` is the precision's letter, and `mask` the integer vector of the same shape as `type`. */
#define __X86_ORDER(type, p, infix, name) \
    __X86_PURE_AS(int, comi##infix##name, comi##name##s##p, type, type) \
    __X86_PURE_AS(int, ucomi##infix##name, ucomi##name##s##p, type, type)
#define __X86_CONVERSIONS(type, precision, name) \
    __X86_PURE(__ll2js_dwords, name##p##precision##2dq, type) __X86_PURE(__ll2js_mmx, name##p##precision##2pi, type) \
    __X86_PURE(int, name##s##precision##2si, type) __X86_PURE(long long, name##s##precision##2si64, type)
#define __X86_PREDICATE(type, mask, precision, name, code) \
    __X86_INLINE mask __builtin_ia32_cmp##name##p##precision(type __a, type __b) { \
        return __builtin_ia32_cmpp##precision(__a, __b, code); \
    } \
    __X86_INLINE type __builtin_ia32_cmp##name##s##precision(type __a, type __b) { \
        return __builtin_ia32_cmps##precision(__a, __b, code); \
    }
#define __X86_PRECISION(type, mask, p, infix) \
    __X86_BINARY(type, minp##p) __X86_BINARY(type, mins##p) __X86_BINARY(type, maxp##p) __X86_BINARY(type, maxs##p) \
    __X86_BINARY(type, haddp##p) __X86_BINARY(type, hsubp##p) __X86_BINARY(type, addsubp##p) \
    __X86_PURE(type, sqrtp##p, type) __X86_PURE(type, sqrts##p, type) __X86_PURE(int, movmskp##p, type) \
    __X86_PURE(type, roundp##p, type, int) __X86_PURE(type, rounds##p, type, type, int) \
    __X86_PURE(type, dpp##p, type, type, int) __X86_PURE(type, blendvp##p, type, type, type) \
    __X86_PURE(mask, cmpp##p, type, type, int) __X86_PURE(type, cmps##p, type, type, int) \
    __X86_PREDICATE(type, mask, p, eq, 0) __X86_PREDICATE(type, mask, p, lt, 1) __X86_PREDICATE(type, mask, p, le, 2) \
    __X86_PREDICATE(type, mask, p, unord, 3) __X86_PREDICATE(type, mask, p, neq, 4) __X86_PREDICATE(type, mask, p, nlt, 5) \
    __X86_PREDICATE(type, mask, p, nle, 6) __X86_PREDICATE(type, mask, p, ord, 7) \
    __X86_ORDER(type, p, infix, eq) __X86_ORDER(type, p, infix, lt) __X86_ORDER(type, p, infix, le) \
    __X86_ORDER(type, p, infix, gt) __X86_ORDER(type, p, infix, ge) __X86_ORDER(type, p, infix, neq) \
    __X86_CONVERSIONS(type, p, cvt) __X86_CONVERSIONS(type, p, cvtt)
__X86_PRECISION(__ll2js_floats, __ll2js_dwords, s, )
__X86_PRECISION(__ll2js_doubles, __ll2js_qwords, d, sd)
__X86_PURE(__ll2js_floats, rcpps, __ll2js_floats) __X86_PURE(__ll2js_floats, rcpss, __ll2js_floats)
__X86_PURE(__ll2js_floats, rsqrtps, __ll2js_floats) __X86_PURE(__ll2js_floats, rsqrtss, __ll2js_floats)
__X86_PURE(__ll2js_floats, insertps128, __ll2js_floats, __ll2js_floats, int)
__X86_PURE(__ll2js_floats, cvtpd2ps, __ll2js_doubles)
__X86_PURE(__ll2js_floats, cvtsd2ss, __ll2js_floats, __ll2js_doubles)
__X86_PURE(__ll2js_floats, cvtpi2ps, __ll2js_floats, __ll2js_mmx)
__X86_PURE(__ll2js_doubles, cvtpi2pd, __ll2js_mmx)

/* Memory and processor state. MONITOR and MWAIT have no rule, so a program that uses them is refused. */
__X86_DECLARE(__ll2js_bytes, lddqu, ldudq, const char *);
__X86_DECLARE(void, maskmovq, maskmovq, __ll2js_mmx, __ll2js_mmx, char *);
__X86_DECLARE(void, maskmovdqu, maskmovdqu, __ll2js_bytes, __ll2js_bytes, char *);
__X86_DECLARE(void, ldmxcsr, ldmxcsr, const unsigned *);
__X86_DECLARE(void, stmxcsr, stmxcsr, unsigned *);
__X86_DECLARE(void, monitor, monitor, const void *, unsigned, unsigned);
__X86_DECLARE(void, mwait, mwait, unsigned, unsigned);
#define __builtin_ia32_movnti(address, value) (*(address) = (value))
#define __builtin_ia32_movnti64 __builtin_ia32_movnti
#define __builtin_ia32_movntq __builtin_ia32_movnti
#define __builtin_ia32_emms() ((void)0)
__X86_INLINE void _mm_setcsr(unsigned __value) { __builtin_ia32_ldmxcsr(&__value); }
__X86_INLINE unsigned _mm_getcsr(void) {
    unsigned __value;
    __builtin_ia32_stmxcsr(&__value);
    return __value;
}
__X86_INLINE void _mm_clflush(const void *__address) {}
__X86_INLINE void _mm_pause(void) {}
__X86_INLINE void _mm_mfence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
__X86_INLINE void _mm_lfence(void) { _mm_mfence(); }
__X86_INLINE void _mm_sfence(void) { _mm_mfence(); }

/* Moving lanes. */
#define __X86_LANE_ACCESS(name, type, element) \
    __X86_INLINE element __builtin_ia32_vec_ext_##name(type __vector, int __index) { \
        return __vector[__index & (sizeof(type) / sizeof(element) - 1)]; \
    } \
    __X86_INLINE type __builtin_ia32_vec_set_##name(type __vector, element __lane, int __index) { \
        __vector[__index & (sizeof(type) / sizeof(element) - 1)] = __lane; \
        return __vector; \
    }
__X86_LANE_ACCESS(v16qi, __ll2js_bytes, char) __X86_LANE_ACCESS(v8hi, __ll2js_words, short)
__X86_LANE_ACCESS(v4si, __ll2js_dwords, int) __X86_LANE_ACCESS(v2di, __ll2js_qwords, long long)
__X86_LANE_ACCESS(v4sf, __ll2js_floats, float)
__X86_LANE_ACCESS(v4hi, __ll2js_mmx_words, unsigned short) __X86_LANE_ACCESS(v2si, __ll2js_mmx_dwords, int)
#define __builtin_ia32_undef128() (__extension__(__ll2js_doubles){0})
#define __builtin_ia32_vec_init_v8qi(...) (__extension__(__ll2js_mmx_bytes){__VA_ARGS__})
#define __builtin_ia32_vec_init_v4hi(...) (__extension__(__ll2js_mmx_words){__VA_ARGS__})
#define __builtin_ia32_vec_init_v2si(...) (__extension__(__ll2js_mmx_dwords){__VA_ARGS__})

/* `f(n, i)` for each lane i. */
#define __LL2JS_LANES4(f, n, i) f(n, i), f(n, i + 1), f(n, i + 2), f(n, i + 3)
#define __LL2JS_LANES8(f, n, i) __LL2JS_LANES4(f, n, i), __LL2JS_LANES4(f, n, i + 4)
#define __LL2JS_LANES16(f, n) __LL2JS_LANES8(f, n, 0), __LL2JS_LANES8(f, n, 8)
#define __LL2JS_FIELD(n, i) ((n) >> 2 * (i) & 3)
#define __LL2JS_HIGH_FIELD(n, i) (4 + __LL2JS_FIELD(n, i))
#define __LL2JS_BLEND(n, i, count) (((n) >> (i) & 1) * count + i)
#define __LL2JS_BLEND4(n, i) __LL2JS_BLEND(n, i, 4)
#define __LL2JS_BLEND8(n, i) __LL2JS_BLEND(n, i, 8)
#define __LL2JS_OFFSET(n, i) (((n) + i) & 31)
#define __LL2JS_IN_RANGE(n, i) ((unsigned)((n) + i) < 32 ? '\xff' : '\0')
#define __LL2JS_ZERO (__extension__(__ll2js_bytes){0})
#define __LL2JS_PERMUTE(a, ...) __builtin_shufflevector(a, __extension__(__typeof__(a)){0}, __VA_ARGS__)
/* The 16 bytes from offset `n` of `low` followed by `high`, with zeros outside them. */
#define __LL2JS_ALIGN(high, low, n) \
    (__builtin_shufflevector((__ll2js_bytes)(low), (__ll2js_bytes)(high), __LL2JS_LANES16(__LL2JS_OFFSET, n)) & \
     __extension__(__ll2js_bytes){__LL2JS_LANES16(__LL2JS_IN_RANGE, n)})

#define __builtin_ia32_pshufd(a, n) __LL2JS_PERMUTE(a, __LL2JS_LANES4(__LL2JS_FIELD, n, 0))
#define __builtin_ia32_pshuflw(a, n) __LL2JS_PERMUTE(a, __LL2JS_LANES4(__LL2JS_FIELD, n, 0), 4, 5, 6, 7)
#define __builtin_ia32_pshufhw(a, n) __LL2JS_PERMUTE(a, 0, 1, 2, 3, __LL2JS_LANES4(__LL2JS_HIGH_FIELD, n, 0))
#define __builtin_ia32_shufps(a, b, n) \
    __builtin_shufflevector(a, b, __LL2JS_FIELD(n, 0), __LL2JS_FIELD(n, 1), \
                            __LL2JS_HIGH_FIELD(n, 2), __LL2JS_HIGH_FIELD(n, 3))
#define __builtin_ia32_shufpd(a, b, n) __builtin_shufflevector(a, b, (n) & 1, 2 + ((n) >> 1 & 1))
#define __builtin_ia32_blendpd(a, b, n) __builtin_shufflevector(a, b, __LL2JS_BLEND(n, 0, 2), __LL2JS_BLEND(n, 1, 2))
#define __builtin_ia32_blendps(a, b, n) __builtin_shufflevector(a, b, __LL2JS_LANES4(__LL2JS_BLEND4, n, 0))
#define __builtin_ia32_pblendw128(a, b, n) __builtin_shufflevector(a, b, __LL2JS_LANES8(__LL2JS_BLEND8, n, 0))
#define __builtin_ia32_palignr128(a, b, n) __LL2JS_ALIGN(a, b, (n) & 255)
#define __builtin_ia32_psrldqi128_byteshift(a, n) __LL2JS_ALIGN(__LL2JS_ZERO, a, (n) & 255)
#define __builtin_ia32_pslldqi128_byteshift(a, n) __LL2JS_ALIGN(a, __LL2JS_ZERO, 16 - ((n) & 255))
#define __builtin_ia32_palignr(a, b, n) \
    __LL2JS_PERMUTE((__ll2js_qwords)__builtin_ia32_psrldqi128_byteshift( \
        __builtin_shufflevector((__ll2js_mmx)(b), (__ll2js_mmx)(a), 0, 1), n), 0)

#ifdef __cplusplus
}
#endif
