/* Timers. A pending one keeps the runtime alive. A loop continues while its callback returns true. */
#ifndef LL2JS_EMSCRIPTEN_EVENTLOOP_H
#define LL2JS_EMSCRIPTEN_EVENTLOOP_H

#include <emscripten/em_macros.h>
#include <emscripten/em_types.h>

LL2JS_C_BEGIN
int emscripten_set_timeout(void (*callback)(void *), double milliseconds, void *user_data);
int emscripten_set_interval(void (*callback)(void *), double milliseconds, void *user_data);
int emscripten_set_immediate(void (*callback)(void *), void *user_data);
void emscripten_clear_timeout(int id);
void emscripten_clear_interval(int id);
void emscripten_clear_immediate(int id);
void emscripten_set_timeout_loop(bool (*callback)(double time, void *), double milliseconds, void *user_data);
void emscripten_set_immediate_loop(bool (*callback)(void *), void *user_data);

/* Returns to the event loop, and leaves the C stack's frames allocated. */
__attribute__((__noreturn__)) void emscripten_unwind_to_js_event_loop(void);

void emscripten_runtime_keepalive_push(void);
void emscripten_runtime_keepalive_pop(void);
bool emscripten_runtime_keepalive_check(void);
LL2JS_C_END

#endif
