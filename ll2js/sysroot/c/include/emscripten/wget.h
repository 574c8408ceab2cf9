/* Download a URL with the host's `fetch`, into a file or into memory. */
#ifndef LL2JS_EMSCRIPTEN_WGET_H
#define LL2JS_EMSCRIPTEN_WGET_H

#include <emscripten/em_macros.h>
#include <emscripten/em_types.h>

LL2JS_C_BEGIN
typedef void (*em_async_wget_onload_func)(void *user_data, void *data, int size);
typedef void (*em_async_wget2_onload_func)(unsigned handle, void *user_data, const char *path);
typedef void (*em_async_wget2_onstatus_func)(unsigned handle, void *user_data, int status);
typedef void (*em_async_wget2_data_onload_func)(unsigned handle, void *user_data, void *data, unsigned size);
typedef void (*em_async_wget2_data_onerror_func)(unsigned handle, void *user_data, int status, const char *text);
typedef void (*em_async_wget2_data_onprogress_func)(unsigned handle, void *user_data, int loaded, int total);

void emscripten_async_wget(const char *url, const char *path, em_str_callback_func on_load,
                           em_str_callback_func on_error);
/* The data is freed when `on_load` returns. */
void emscripten_async_wget_data(const char *url, void *user_data, em_async_wget_onload_func on_load,
                                em_arg_callback_func on_error);

/* `form` is the URL-encoded body of a POST request. Progress is reported once, when the download is complete. */
int emscripten_async_wget2(const char *url, const char *path, const char *method, const char *form, void *user_data,
                           em_async_wget2_onload_func on_load, em_async_wget2_onstatus_func on_error,
                           em_async_wget2_onstatus_func on_progress);
int emscripten_async_wget2_data(const char *url, const char *method, const char *form, void *user_data, int frees_data,
                                em_async_wget2_data_onload_func on_load, em_async_wget2_data_onerror_func on_error,
                                em_async_wget2_data_onprogress_func on_progress);
void emscripten_async_wget2_abort(int handle);

/* These suspend the caller. The caller frees `*data`. */
int emscripten_wget(const char *url, const char *path);
void emscripten_wget_data(const char *url, void **data, int *size, int *error);
LL2JS_C_END

#endif
