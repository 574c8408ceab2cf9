/* The auxiliary vector has only the features of a baseline AArch64 CPU.
 *
 * The translator finds the code behind a CPU test by the calls of this function, so LLVM must not inline or fold them.
 */
#include <elf.h>
#include <errno.h>
#include <features.h>

[[gnu::noinline]] unsigned long __getauxval([[maybe_unused]] unsigned long type) {
#ifdef __aarch64__
    /* HWCAP_FP and HWCAP_ASIMD, and nothing in AT_HWCAP2. */
    static const volatile unsigned long capabilities[] = {3, 0};
    if (type == AT_HWCAP || type == AT_HWCAP2) return capabilities[type == AT_HWCAP2];
#endif
    errno = ENOENT;
    return 0;
}
weak_alias(__getauxval, getauxval);
