// Demangle the type of an uncaught exception. The runtime does the work, since libc++abi's demangler is far larger.
#include <stdlib.h>

// Writes at most `size` bytes to `buffer`, and returns the size of the whole name with its NUL.
extern "C" unsigned __ll2js_demangle_type(const char *mangled, char *buffer, unsigned size);

extern "C" char *__cxa_short_type_name(const char *mangled, char *, size_t *, int *) {
    unsigned size = __ll2js_demangle_type(mangled, nullptr, 0);
    char *name = static_cast<char *>(malloc(size));
    if (name) __ll2js_demangle_type(mangled, name, size);
    return name;
}
