/* Allocation in terms of the public functions, so that it uses the program's malloc if it defines one. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include "host.h"

void *__libc_malloc(size_t size) { return malloc(size); }
void *__libc_calloc(size_t count, size_t size) { return calloc(count, size); }
void *__libc_realloc(void *block, size_t size) { return realloc(block, size); }
void __libc_free(void *block) { free(block); }

void *reallocarray(void *block, size_t count, size_t size) {
    return realloc(block, __builtin_mul_overflow(count, size, &size) ? SIZE_MAX : size);
}

/* The host's heap grows in multiples of 16 and never shrinks, so the program break may be below its end. */
void *sbrk(intptr_t increment) {
    static u32 program_break, end;
    u32 heap_end = __ll2js_sbrk(0);
    if (heap_end != end) program_break = end = heap_end;
    if (increment > (intptr_t)(end - program_break)) {
        if (increment > INT32_MAX - 16 || !__ll2js_sbrk((increment - (end - program_break) + 15) & -16))
            return errno = ENOMEM, (void *)-1;
        end = __ll2js_sbrk(0);
    }
    program_break += increment;
    return (void *)(uintptr_t)(u32)(program_break - increment);
}
