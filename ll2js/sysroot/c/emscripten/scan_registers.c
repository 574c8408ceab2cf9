#include <emscripten.h>

/* Suspends, which saves the live values of every frame. Returns their size, and copies them if `capacity` allows. */
size_t __ll2js_copy_saved_frames(void *destination, size_t capacity);

void emscripten_scan_registers(em_scan_func scan) {
    /* A collector may not be able to allocate here. This frame has more live values during a later call. */
    for (size_t size = 0, capacity = 1024;; capacity = 2 * size) {
        char *words = __builtin_alloca(capacity);
        if ((size = __ll2js_copy_saved_frames(words, capacity)) <= capacity) return scan(words, words + size);
    }
}
