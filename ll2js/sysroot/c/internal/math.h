#include_next <math.h>

/* Each of these is one operation in JavaScript. */
#define fabs(x) __builtin_fabs(x)
#define fabsf(x) __builtin_fabsf(x)
#define floor(x) __builtin_floor(x)
#define floorf(x) __builtin_floorf(x)
#define sqrt(x) __builtin_elementwise_sqrt((double)(x))
#define sqrtf(x) __builtin_elementwise_sqrt((float)(x))
