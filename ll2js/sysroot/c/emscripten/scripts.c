/* Run a script after a delay. */
#include <emscripten.h>
#include <string.h>

static void run_and_free(void *script) {
    emscripten_run_script(script);
    free(script);
}

void emscripten_async_run_script(const char *script, int milliseconds) {
    emscripten_async_call(run_and_free, strdup(script), milliseconds);
}
