/* The timing functions of Emscripten's header. ll2js has no DOM events, canvas or WebGL. */
#ifndef LL2JS_EMSCRIPTEN_HTML5_H
#define LL2JS_EMSCRIPTEN_HTML5_H

#include <emscripten/console.h>
#include <emscripten/emscripten.h>
#include <emscripten/eventloop.h>
#include <limits.h>

LL2JS_C_BEGIN
int emscripten_request_animation_frame(bool (*callback)(double time, void *), void *user_data);
void emscripten_request_animation_frame_loop(bool (*callback)(double time, void *), void *user_data);
void emscripten_cancel_animation_frame(int id);

double emscripten_date_now(void);
double emscripten_performance_now(void);
LL2JS_C_END

#endif
