/* As in Emscripten, `_GNU_SOURCE` also declares `off64_t`, `fopen64` and the like. The library itself avoids them. */
#if defined(_GNU_SOURCE) && !defined(_LARGEFILE64_SOURCE) && __STDC_HOSTED__
#define _LARGEFILE64_SOURCE 1
#endif

#include_next <features.h>
