/* <emscripten/stack.h>. The runtime defines `emscripten_stack_get_current` and `emscripten_stack_get_end`. */
#include "linux/linux.h"
#include "linux/host_process.h"

#include <emscripten.h>
#include <emscripten/stack.h>
#include <pthread.h>

uintptr_t emscripten_stack_get_base(void) {
    pthread_attr_t attributes;
    void *end;
    size_t size;
    if (pthread_getattr_np(pthread_self(), &attributes)) return __ll2js_get_memory_layout(HOST_STACK_TOP);
    pthread_attr_getstack(&attributes, &end, &size);
    return (uintptr_t)end + size;
}

void emscripten_stack_init(void) {}

void emscripten_scan_stack(em_scan_func scan) {
    scan((void *)emscripten_stack_get_current(), (void *)emscripten_stack_get_base());
}
