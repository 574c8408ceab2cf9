/* Emscripten, macOS and older versions of glibc have this header. */
#include <locale.h>
