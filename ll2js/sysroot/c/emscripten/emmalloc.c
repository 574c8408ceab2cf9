#include "linux/linux.h"
#include "linux/host_process.h"

#include <emscripten/emmalloc.h>
#include <malloc.h>

size_t emmalloc_dynamic_heap_size(void) { return mallinfo().arena; }
size_t emmalloc_free_dynamic_memory(void) { return mallinfo().fordblks; }

size_t emmalloc_unclaimed_heap_memory(void) {
    return __ll2js_get_memory_layout(HOST_MEMORY_LIMIT) - __ll2js_get_memory_layout(HOST_MEMORY_USED);
}
