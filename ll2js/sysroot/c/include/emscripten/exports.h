/* Find an exported function at run time. */
#ifndef LL2JS_EMSCRIPTEN_EXPORTS_H
#define LL2JS_EMSCRIPTEN_EXPORTS_H

#include <emscripten/em_macros.h>

LL2JS_C_BEGIN
/* `name` has the leading underscore of its JavaScript name. Returns null if there is no such export. */
void *emscripten_get_exported_function(const char *name);
LL2JS_C_END

#endif
