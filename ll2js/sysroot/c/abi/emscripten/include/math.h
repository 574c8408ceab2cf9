#include_next <math.h>

/* Emscripten's header adds these. */
#define isinff isinf
#define isnanf isnan
