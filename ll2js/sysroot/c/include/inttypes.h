#include_next <inttypes.h>

#ifdef __wasm32__
#undef __PRIPTR
#define __PRIPTR "l"
#endif
