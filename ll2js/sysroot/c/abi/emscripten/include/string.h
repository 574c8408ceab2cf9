#include_next <string.h>

/* Emscripten's header adds these. */
#ifndef __LL2JS_STRING_H
#define __LL2JS_STRING_H
#ifdef __cplusplus
extern "C" {
#endif
char *strlwr(char *), *strupr(char *);
#ifdef __cplusplus
}
#endif
#endif
