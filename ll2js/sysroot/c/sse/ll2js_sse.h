/* MMX and SSE to SSE4.2 on wasm32. Each of x86's intrinsic headers includes this one instead.
 *
 * It includes clang's own headers, up to the level of the -m flags, after declaring the builtins that they call.
 */
#ifndef __LL2JS_SSE_H
#define __LL2JS_SSE_H

#include <ll2js_sse_builtins.h>
#include <stdlib.h>

#pragma push_macro("__SSE2__")
#ifdef __SSE2__
#define __LL2JS_SSE2
/* It would enable half-precision types, which wasm32 lacks. */
#undef __SSE2__
#endif
#define __x86_64__ 1
#define __target__(features)

#include_next <mmintrin.h>
#include_next <xmmintrin.h>
#ifdef __LL2JS_SSE2
#include_next <emmintrin.h>
#endif
#ifdef __SSE3__
#include_next <pmmintrin.h>
#endif
#ifdef __SSSE3__
#include_next <tmmintrin.h>
#endif
#ifdef __SSE4_1__
#include_next <smmintrin.h>
#endif

#undef __target__
#undef __x86_64__
#pragma pop_macro("__SSE2__")

#endif
