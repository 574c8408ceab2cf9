/* <dlfcn.h> in a program that loads nothing. With --main-module the runtime's own functions are used instead. */
#define _GNU_SOURCE
#include <dlfcn.h>

static char *pending_error;

static void *set_unsupported_error(void) {
    pending_error = "dynamic loading needs a program that is linked with --main-module";
    return 0;
}

void *dlopen([[maybe_unused]] const char *path, [[maybe_unused]] int flags) { return set_unsupported_error(); }
void *dlsym([[maybe_unused]] void *restrict library, [[maybe_unused]] const char *restrict name) {
    return set_unsupported_error();
}
int dlclose([[maybe_unused]] void *library) { return set_unsupported_error(), -1; }

char *dlerror(void) {
    char *message = pending_error;
    pending_error = 0;
    return message;
}
