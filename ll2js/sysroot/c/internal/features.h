#include_next <features.h>

/* As musl's, but `old` may be a name that the target has renamed by a macro. */
#undef weak_alias
#define weak_alias(old, new) WEAK_ALIAS(old, new)
#define WEAK_ALIAS(old, new) extern __typeof(old) new __attribute__((__weak__, __alias__(#old)))
