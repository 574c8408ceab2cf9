/* _FORTIFY_SOURCE passes each call the capacity of its destination. */
#include "linux/linux.h"

static inline void check_capacity(size_t required_size, size_t capacity) {
    if (required_size > capacity) __ll2js_fatal("*** buffer overflow detected ***: terminated");
}
