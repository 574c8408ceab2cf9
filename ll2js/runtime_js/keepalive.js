// C's control over the end of the runtime. These functions need the Module lifecycle.

var emscripten_runtime_keepalive_push = runtimeKeepalivePush;
var emscripten_runtime_keepalive_pop = runtimeKeepalivePop;

function emscripten_runtime_keepalive_check() {
  return +keepRuntimeAlive();
}

function emscripten_unwind_to_js_event_loop() {
  throw "unwind";
}

function emscripten_exit_with_live_runtime() {
  runtimeKeepalivePush();
  emscripten_unwind_to_js_event_loop();
}

#if EMSCRIPTEN
var emscripten_force_exit = __ll2js_force_exit;
#endif
