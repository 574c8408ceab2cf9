#include <stdarg.h>

/* The body of a function whose variable arguments follow `format`. It passes them on as `list`. */
#define VARIADIC(call)          \
    {                           \
        va_list list;           \
        va_start(list, format); \
        int result = call;      \
        va_end(list);           \
        return result;          \
    }
