/* JavaScript has no floating-point exception flags, so nothing is evaluated just to raise one. */
#include <errno.h>

#define fp_barrier(x) ((double)(x))
#define fp_barrierf(x) ((float)(x))
#define fp_barrierl(x) ((long double)(x))
#define fp_force_eval(x) ((void)0)
#define fp_force_evalf(x) ((void)0)
#define fp_force_evall(x) ((void)0)
