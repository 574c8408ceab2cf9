/* Call the function that the front end has made of an `EM_ASM` snippet. */
#include <emscripten/em_asm.h>
#include <features.h>
#include <stdarg.h>
#include <stdint.h>

/* An argument whose letter is `j` is an integer, and any other a double. */
union argument {
    double number;
    long long integer;
};

/* Converts the snippet's result to a 32-bit integer, unless `returns_double`. */
typedef double (*snippet)(const char *signature, const union argument *arguments, int returns_double);

/* The front end has replaced the text at `code` with a pointer to its function. */
static double call_snippet(const char *code, const char *signature, va_list list, int returns_double) {
    int count = 0;
    while (signature[count]) count++;
    union argument arguments[count + 1];
    for (int index = 0; index < count; index++) {
        char letter = signature[index];
        if (letter == 'j') arguments[index].integer = va_arg(list, long long);
        else if (letter == 'i') arguments[index].number = va_arg(list, int);
        else if (letter == 'p') arguments[index].number = (uint32_t)(uintptr_t)va_arg(list, void *);
        else arguments[index].number = va_arg(list, double);
    }
    return (*(const snippet *)code)(signature, arguments, returns_double);
}

#define CALL_SNIPPET(returns_double)                                         \
    ({                                                                       \
        va_list list;                                                        \
        va_start(list, signature);                                           \
        double result = call_snippet(code, signature, list, returns_double); \
        va_end(list);                                                        \
        result;                                                              \
    })

int emscripten_asm_const_int(const char *code, const char *signature, ...) { return CALL_SNIPPET(0); }
double emscripten_asm_const_double(const char *code, const char *signature, ...) { return CALL_SNIPPET(1); }

void *emscripten_asm_const_ptr(const char *code, const char *signature, ...) {
    return (void *)(intptr_t)(int)CALL_SNIPPET(0);
}

/* IR that was compiled with Emscripten's own header calls these for `MAIN_THREAD_EM_ASM`. */
weak_alias(emscripten_asm_const_int, emscripten_asm_const_int_sync_on_main_thread);
weak_alias(emscripten_asm_const_int, emscripten_asm_const_async_on_main_thread);
weak_alias(emscripten_asm_const_ptr, emscripten_asm_const_ptr_sync_on_main_thread);
weak_alias(emscripten_asm_const_double, emscripten_asm_const_double_sync_on_main_thread);
