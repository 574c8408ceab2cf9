/* Emscripten's main header. docs/emscripten-api.md describes what ll2js implements. */
#ifndef LL2JS_EMSCRIPTEN_EMSCRIPTEN_H
#define LL2JS_EMSCRIPTEN_EMSCRIPTEN_H

/* It comes first, since em_js.h redefines the macros of <stdbool.h>. */
#include <emscripten/em_types.h>

#include <emscripten/em_asm.h>
#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>
#include <emscripten/promise.h>
#include <emscripten/version.h>
#include <emscripten/wget.h>

LL2JS_C_BEGIN
/* Scripts. These are the only functions that use `eval`. The returned string is valid until the next call. */
void emscripten_run_script(const char *script);
int emscripten_run_script_int(const char *script);
char *emscripten_run_script_string(const char *script);
void emscripten_async_run_script(const char *script, int milliseconds);

/* The main loop. Without a positive `fps`, it runs once for each animation frame. */
#define EM_TIMING_SETTIMEOUT 0
#define EM_TIMING_RAF 1
#define EM_TIMING_SETIMMEDIATE 2

void emscripten_set_main_loop(em_callback_func callback, int fps, bool simulate_infinite_loop);
void emscripten_set_main_loop_arg(em_arg_callback_func callback, void *user_data, int fps, bool simulate_infinite_loop);
int emscripten_set_main_loop_timing(int mode, int value);
void emscripten_get_main_loop_timing(int *mode, int *value);
void emscripten_pause_main_loop(void);
void emscripten_resume_main_loop(void);
void emscripten_cancel_main_loop(void);

/* Blockers run in order, before the main loop's next frame. */
void _emscripten_push_main_loop_blocker(em_arg_callback_func callback, void *user_data, const char *name);
void _emscripten_push_uncounted_main_loop_blocker(em_arg_callback_func callback, void *user_data, const char *name);
#define emscripten_push_main_loop_blocker(callback, user_data) \
    _emscripten_push_main_loop_blocker(callback, user_data, #callback)
#define emscripten_push_uncounted_main_loop_blocker(callback, user_data) \
    _emscripten_push_uncounted_main_loop_blocker(callback, user_data, #callback)
void emscripten_set_main_loop_expected_blockers(int count);

/* A negative delay waits for the next animation frame. */
void emscripten_async_call(em_arg_callback_func callback, void *user_data, int milliseconds);
__attribute__((__noreturn__)) void emscripten_exit_with_live_runtime(void);
__attribute__((__noreturn__)) void emscripten_force_exit(int status);

/* Needs -sASYNCIFY, or --async emscripten_sleep. */
void emscripten_sleep(unsigned milliseconds);
int emscripten_has_asyncify(void);

/* Milliseconds on a monotonic clock. */
double emscripten_get_now(void);
/* A number in [0, 1). */
float emscripten_random(void);

double emscripten_get_device_pixel_ratio(void);
void emscripten_get_screen_size(int *width, int *height);
char *emscripten_get_window_title(void);
void emscripten_set_window_title(const char *title);

/* Needs -sRETAIN_COMPILER_SETTINGS. The value of a string setting is a pointer. */
long emscripten_get_compiler_setting(const char *name);

/* Diagnostics. */
#define EM_LOG_CONSOLE 1
#define EM_LOG_WARN 2
#define EM_LOG_ERROR 4
#define EM_LOG_C_STACK 8
#define EM_LOG_JS_STACK 16
#define EM_LOG_DEMANGLE 32
#define EM_LOG_NO_PATHS 64
#define EM_LOG_FUNC_PARAMS 128
#define EM_LOG_DEBUG 256
#define EM_LOG_INFO 512

void emscripten_log(int flags, const char *format, ...);
/* Returns the number of bytes written, or the number needed if `buffer` is null. Both count the NUL. */
int emscripten_get_callstack(int flags, char *buffer, int size);
/* Formats `value` as JavaScript does. Returns the length written, or the length needed if `buffer` is null. */
int emscripten_print_double(double value, char *buffer, int size);
void emscripten_debugger(void);
void emscripten_throw_number(double number);
void emscripten_throw_string(const char *text);

typedef void (*em_scan_func)(void *low, void *high);
void emscripten_scan_stack(em_scan_func scan);
/* Scans the local variables of every caller. It suspends them. */
void emscripten_scan_registers(em_scan_func scan);

/* These need -sMAIN_MODULE. */
typedef void (*em_dlopen_callback)(void *user_data, void *handle);
void emscripten_dlopen(const char *path, int flags, void *user_data, em_dlopen_callback on_load,
                       em_arg_callback_func on_error);
em_promise_t emscripten_dlopen_promise(const char *path, int flags);

/* Blobs in IndexedDB. Loaded data is freed when `on_load` returns. */
typedef void (*em_idb_onload_func)(void *user_data, void *data, int size);
typedef void (*em_idb_exists_func)(void *user_data, int exists);

void emscripten_idb_async_load(const char *database, const char *key, void *user_data, em_idb_onload_func on_load,
                               em_arg_callback_func on_error);
void emscripten_idb_async_store(const char *database, const char *key, void *data, int size, void *user_data,
                                em_arg_callback_func on_store, em_arg_callback_func on_error);
void emscripten_idb_async_delete(const char *database, const char *key, void *user_data, em_arg_callback_func on_delete,
                                 em_arg_callback_func on_error);
void emscripten_idb_async_exists(const char *database, const char *key, void *user_data, em_idb_exists_func on_check,
                                 em_arg_callback_func on_error);
void emscripten_idb_async_clear(const char *database, void *user_data, em_arg_callback_func on_clear,
                                em_arg_callback_func on_error);

/* These suspend the caller. The caller frees `*data`. */
void emscripten_idb_load(const char *database, const char *key, void **data, int *size, int *error);
void emscripten_idb_store(const char *database, const char *key, void *data, int size, int *error);
void emscripten_idb_delete(const char *database, const char *key, int *error);
void emscripten_idb_exists(const char *database, const char *key, int *exists, int *error);
void emscripten_idb_clear(const char *database, int *error);

/* ll2js does not define the rest. A program that reaches one of them gets a link error. */
typedef int worker_handle;
typedef void (*em_worker_callback_func)(char *data, int size, void *user_data);

worker_handle emscripten_create_worker(const char *url);
void emscripten_destroy_worker(worker_handle worker);
void emscripten_call_worker(worker_handle worker, const char *name, char *data, int size,
                            em_worker_callback_func callback, void *user_data);
int emscripten_get_worker_queue_size(worker_handle worker);
void emscripten_worker_respond(char *data, int size);
void emscripten_worker_respond_provisionally(char *data, int size);
void emscripten_async_load_script(const char *url, em_callback_func on_load, em_callback_func on_error);
int emscripten_run_preload_plugins(const char *path, em_str_callback_func on_load, em_str_callback_func on_error);
char *emscripten_get_preloaded_image_data(const char *path, int *width, int *height);
void emscripten_set_canvas_size(int width, int height);
void emscripten_get_canvas_size(int *width, int *height, int *is_fullscreen);
void emscripten_hide_mouse(void);
LL2JS_C_END

#endif
