#include_next <malloc.h>

/* The library has this, as glibc and Emscripten do, and musl's header lacks it. */
#ifndef __LL2JS_MALLOC_H
#define __LL2JS_MALLOC_H
#ifdef __cplusplus
extern "C" {
#endif
/* `arena` bytes are either allocated, `uordblks`, or in `ordblks` free blocks, `fordblks`. The other fields are 0. */
struct mallinfo {
#ifdef __EMSCRIPTEN__
    size_t arena, ordblks, smblks, hblks, hblkhd, usmblks, fsmblks, uordblks, fordblks, keepcost;
#else
    int arena, ordblks, smblks, hblks, hblkhd, usmblks, fsmblks, uordblks, fordblks, keepcost;
#endif
};
struct mallinfo mallinfo(void);
#ifdef __cplusplus
}
#endif
#endif
