/* These do not call `malloc` and `free` by those names, so that a program's own versions can call them. */
#include <emscripten/heap.h>
#include <malloc.h>
#include <string.h>

void *emscripten_builtin_calloc(size_t count, size_t size) {
    if (__builtin_mul_overflow(count, size, &size)) size = SIZE_MAX;
    void *block = emscripten_builtin_malloc(size);
    return block ? memset(block, 0, size) : NULL;
}

void *emscripten_builtin_realloc(void *block, size_t size) {
    size_t old_size = block ? malloc_usable_size(block) : 0;
    if (block && size <= old_size) return block;
    void *new_block = emscripten_builtin_malloc(size);
    if (new_block && block) {
        memcpy(new_block, block, old_size);
        emscripten_builtin_free(block);
    }
    return new_block;
}
