#include <stddef.h>

#include "host.h"

void arc4random_buf(void *buffer, size_t size) {
    if (__wasi_random_get(buffer, size)) __builtin_trap();
}

u32 arc4random(void) {
    u32 value;
    arc4random_buf(&value, sizeof value);
    return value;
}

u32 arc4random_uniform(u32 limit) {
    if (limit < 2) return 0;
    for (;;) {
        u32 value = arc4random();
        if (value >= -limit % limit) return value % limit;
    }
}
