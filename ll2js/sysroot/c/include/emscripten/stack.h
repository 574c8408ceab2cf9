/* The current thread's C stack, which grows down from its base to its end. */
#ifndef LL2JS_EMSCRIPTEN_STACK_H
#define LL2JS_EMSCRIPTEN_STACK_H

#include <emscripten/em_macros.h>
#include <inttypes.h>
#include <stddef.h>

LL2JS_C_BEGIN
uintptr_t emscripten_stack_get_base(void);
uintptr_t emscripten_stack_get_end(void);
uintptr_t emscripten_stack_get_current(void);
size_t emscripten_stack_get_free(void);

/* Has no effect, since the stack is initialized before any C code runs. */
void emscripten_stack_init(void);
LL2JS_C_END

#endif
