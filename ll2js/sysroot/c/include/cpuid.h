/* Off x86, CPUID reports no feature. A build that finds -msse2 usable also expects this header. */
#if defined(__x86_64__) || defined(__i386__)
#include_next <cpuid.h>
#elif !defined(__CPUID_H)

/* Take the names of the feature bits from clang's header, and discard its functions. */
#define __x86_64__ 1
#define __asm(...)
#define __get_cpuid_max __native_get_cpuid_max
#define __get_cpuid __native_get_cpuid
#define __get_cpuid_count __native_get_cpuid_count
#define __cpuidex __native_cpuidex
#include_next <cpuid.h>
#undef __cpuidex
#undef __get_cpuid_count
#undef __get_cpuid
#undef __get_cpuid_max
#undef __cpuid_count
#undef __cpuid
#undef __asm
#undef __x86_64__

#define __cpuid(leaf, eax, ebx, ecx, edx) ((void)(leaf), (eax) = (ebx) = (ecx) = (edx) = 0)
#define __cpuid_count(leaf, subleaf, eax, ebx, ecx, edx) ((void)(subleaf), __cpuid(leaf, eax, ebx, ecx, edx))

static __inline void __cpuidex(int __info[4], int __leaf, int __subleaf) {
    __cpuid_count(__leaf, __subleaf, __info[0], __info[1], __info[2], __info[3]);
}

static __inline unsigned __get_cpuid_max(unsigned __leaf, unsigned *__signature) {
    if (__signature) *__signature = 0;
    return 0;
}

/* Callers often ignore the result, which says that the leaf does not exist. */
static __inline int __get_cpuid(unsigned __leaf, unsigned *__eax, unsigned *__ebx, unsigned *__ecx, unsigned *__edx) {
    return __cpuid(__leaf, *__eax, *__ebx, *__ecx, *__edx);
}

#define __get_cpuid_count(leaf, subleaf, eax, ebx, ecx, edx) ((void)(subleaf), __get_cpuid(leaf, eax, ebx, ecx, edx))
#endif
