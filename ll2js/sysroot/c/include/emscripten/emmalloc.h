/* The allocator's statistics and its consistency check. */
#ifndef LL2JS_EMSCRIPTEN_EMMALLOC_H
#define LL2JS_EMSCRIPTEN_EMMALLOC_H

#include <emscripten/em_macros.h>
#include <malloc.h>

LL2JS_C_BEGIN
/* The bytes that the allocator has taken from the heap, and those among them that are not allocated. */
size_t emmalloc_dynamic_heap_size(void);
size_t emmalloc_free_dynamic_memory(void);
/* The bytes that it could still take. */
size_t emmalloc_unclaimed_heap_memory(void);
/* Returns 1 if the size tags of a block are corrupt, and otherwise 0. */
int emmalloc_validate_memory_regions(void);
LL2JS_C_END

#endif
