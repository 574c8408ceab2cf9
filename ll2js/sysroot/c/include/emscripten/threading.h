/* Emscripten's additions to POSIX threads. All threads share one JavaScript thread, so no call needs to be proxied. */
#ifndef LL2JS_EMSCRIPTEN_THREADING_H
#define LL2JS_EMSCRIPTEN_THREADING_H

#include <emscripten/atomic.h>
#include <emscripten/em_macros.h>
#include <emscripten/html5.h>
#include <pthread.h>
#include <stdbool.h>

LL2JS_C_BEGIN
/* Whether the program was linked with threads. */
bool emscripten_has_threading_support(void);
int emscripten_num_logical_cores(void);

pthread_t emscripten_main_runtime_thread_id(void);
bool emscripten_is_main_runtime_thread(void);
bool emscripten_is_main_browser_thread(void);
void emscripten_set_thread_name(pthread_t thread, const char *name);
void emscripten_thread_sleep(double milliseconds);

/* Returns 0 when woken, -EWOULDBLOCK if the word at `address` is not `expected`, -ETIMEDOUT or -EINVAL. */
int emscripten_futex_wait(volatile void *address, uint32_t expected, double milliseconds);
/* Returns the number of threads that were woken, or -EINVAL. */
int emscripten_futex_wake(volatile void *address, int count);

/* No call is ever queued, so these only let other threads run. */
void emscripten_main_thread_process_queued_calls(void);
void emscripten_current_thread_process_queued_calls(void);
/* Has no effect, since every thread may block. */
void emscripten_check_blocking_allowed(void);
LL2JS_C_END

#endif
