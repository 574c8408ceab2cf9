/* Without these macros musl's math code neither changes the rounding mode nor reads the exception flags. Reading them
 * would make the translator track every operation of the program. */
#include_next <fenv.h>

#ifndef KEEP_FENV_MACROS
#undef FE_DOWNWARD
#undef FE_UPWARD
#undef FE_TOWARDZERO
#undef FE_INEXACT
#undef FE_UNDERFLOW
#endif
