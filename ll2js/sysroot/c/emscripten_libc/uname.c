#include <emscripten/version.h>
#include <errno.h>
#include <sys/utsname.h>

#define STRINGIFY(text) #text
#define FORMAT_VERSION(major, minor, tiny) STRINGIFY(major) "." STRINGIFY(minor) "." STRINGIFY(tiny)

/* Programs identify Emscripten by this. */
int uname(struct utsname *name) {
    if (!name) return errno = EFAULT, -1;
    *name = (struct utsname){
        .sysname = "Emscripten",
        .nodename = "emscripten",
        .release = FORMAT_VERSION(__EMSCRIPTEN_major__, __EMSCRIPTEN_minor__, __EMSCRIPTEN_tiny__),
        .version = "#1",
        .machine = "wasm32",
    };
    return 0;
}
