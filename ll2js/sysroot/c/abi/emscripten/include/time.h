#include_next <time.h>

/* Emscripten's header adds these. */
#ifndef __LL2JS_TIME_H
#define __LL2JS_TIME_H
#ifdef __cplusplus
extern "C" {
#endif
#define _daylight daylight
#define _timezone timezone
int dysize(int);
#ifdef __cplusplus
}
#endif
#endif
