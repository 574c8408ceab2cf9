/* C functions whose body is JavaScript. The linker reads the text from the variables that these macros define. */
#ifndef LL2JS_EM_JS_H
#define LL2JS_EM_JS_H

#include <emscripten/em_macros.h>

/* A body that passes through a macro of the user's has its macros expanded. These are Booleans in JavaScript too. */
#if defined(true) && defined(false)
#undef true
#undef false
#define true (!0)
#define false (!1)
#endif

#define LL2JS_TEXT(symbol, section_name, text) \
    __attribute__((used, section(section_name), aligned(1))) char symbol[] = text;

/* Macros are expanded in `name` and `parameters`, and not in `body`, which is already a string. */
#define LL2JS_SCRIPT(result, name, label, prefix, parameters, body)            \
    LL2JS_C_BEGIN                                                              \
    result name parameters label;                                              \
    LL2JS_TEXT(__em_js__##prefix##name, "em_js", #parameters "<::>" body)      \
    LL2JS_C_END
#define LL2JS_ASYNC_LABEL(name) __asm__("__asyncjs__" #name)

#define EM_JS(result, name, parameters, ...) LL2JS_SCRIPT(result, name, , , parameters, #__VA_ARGS__)

/* The body may `await`. The C code is suspended meanwhile. */
#define EM_ASYNC_JS(result, name, parameters, ...) \
    LL2JS_SCRIPT(result, name, LL2JS_ASYNC_LABEL(name), __asyncjs__, parameters, #__VA_ARGS__)

/* Names, separated by commas, that such bodies need linked. */
#define EM_JS_DEPS(tag, names) LL2JS_C_BEGIN LL2JS_TEXT(__em_lib_deps_##tag, "em_lib_deps", names) LL2JS_C_END

#endif
