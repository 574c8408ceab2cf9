/* The size of the memory, and the allocator under names that a program's own `malloc` does not replace. */
#ifndef LL2JS_EMSCRIPTEN_HEAP_H
#define LL2JS_EMSCRIPTEN_HEAP_H

#include <emscripten/emscripten.h>
#include <stddef.h>
#include <stdint.h>

LL2JS_C_BEGIN
#define WASM_PAGE_SIZE 65536
#define EMSCRIPTEN_PAGE_SIZE WASM_PAGE_SIZE

size_t emscripten_get_heap_size(void);
size_t emscripten_get_heap_max(void);
/* Grows the memory to at least `size` bytes. Returns 0 if it cannot. */
int emscripten_resize_heap(size_t size);

void *emscripten_builtin_malloc(size_t size);
void *emscripten_builtin_calloc(size_t count, size_t size);
void *emscripten_builtin_realloc(void *block, size_t size);
void *emscripten_builtin_memalign(size_t alignment, size_t size);
void emscripten_builtin_free(void *block);
LL2JS_C_END

#endif
