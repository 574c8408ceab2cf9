/* Fetch the arguments and the environment from the host, without malloc. */
#include <stdint.h>

#include "entry.h"
#include "host.h"

static inline __attribute__((always_inline)) char **fetch_strings(int (*get_sizes)(u32 *, u32 *),
                                                                  int (*copy_strings)(u32 *, char *), int *length) {
    u32 count, byte_count;
    get_sizes(&count, &byte_count);
    char **list = (char **)(uintptr_t)__ll2js_sbrk(((count + 1) * sizeof *list + byte_count + 15) & -16);
    if (!list) __builtin_trap();
    copy_strings((u32 *)list, (char *)(list + count + 1));
    typedef u32 __attribute__((may_alias)) address;
    /* The host wrote 32-bit addresses. Widening them from the end overwrites none that is still needed. */
    if (sizeof *list > sizeof(u32))
        for (u32 i = count; i--;) list[i] = (char *)(uintptr_t)((address *)list)[i];
    *length = count;
    return list;
}

char **__ll2js_argv(int *count) { return fetch_strings(__wasi_args_sizes_get, __wasi_args_get, count); }

char **__ll2js_fetch_environment(void) {
    return fetch_strings(__wasi_environ_sizes_get, __wasi_environ_get, &(int){0});
}

/* environ.c overrides this in a program that references `environ`. */
weak char ***__ll2js_get_environment(void) {
    static char **list;
    static int is_fetched;
    if (!is_fetched) list = __ll2js_fetch_environment();
    is_fetched = 1;
    return &list;
}
