/* <emscripten/wget.h>. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "requests.h"

/* A download uses the callbacks of one of the four asynchronous functions. */
struct download {
    char *path;
    void *user_data;
    bool keeps_data;
    em_str_callback_func on_path_load, on_path_error;
    em_async_wget_onload_func on_data_load;
    em_arg_callback_func on_data_error;
    em_async_wget2_onload_func on_file_load;
    em_async_wget2_onstatus_func on_file_error, on_file_progress;
    em_async_wget2_data_onload_func on_buffer_load;
    em_async_wget2_data_onerror_func on_buffer_error;
    em_async_wget2_data_onprogress_func on_buffer_progress;
};

/* Writes the body of a successful `response` to `path`, creating its directories. Frees the body. */
static bool save_response(char *path, struct response response) {
    bool is_saved = false;
    if (path && is_success(response.status)) {
        for (char *slash = path; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
            *slash = 0;
            mkdir(path, 0777);
        }
        FILE *file = fopen(path, "wb");
        is_saved = file && fwrite(response.data, 1, response.size, file) == response.size;
        if (file && fclose(file)) is_saved = false;
    }
    free(response.data);
    return is_saved;
}

static void complete_file(void *context, int handle, int status, void *data, unsigned size) {
    struct download download = *(struct download *)context;
    free(context);
    if (save_response(download.path, (struct response){status, data, size})) {
        if (download.on_file_progress) download.on_file_progress(handle, download.user_data, 100);
        if (download.on_file_load) download.on_file_load(handle, download.user_data, download.path);
        if (download.on_path_load) download.on_path_load(download.path);
    } else {
        if (download.on_file_error) download.on_file_error(handle, download.user_data, status);
        if (download.on_path_error) download.on_path_error(download.path);
    }
    free(download.path);
}

static void complete_data(void *context, int handle, int status, void *data, unsigned size) {
    struct download download = *(struct download *)context;
    free(context);
    if (is_success(status)) {
        if (download.on_buffer_progress) download.on_buffer_progress(handle, download.user_data, size, size);
        if (download.on_buffer_load) download.on_buffer_load(handle, download.user_data, data, size);
        if (download.on_data_load) download.on_data_load(download.user_data, data, size);
        if (download.keeps_data) return;
    } else {
        if (download.on_buffer_error) download.on_buffer_error(handle, download.user_data, status, "");
        if (download.on_data_error) download.on_data_error(download.user_data);
    }
    free(data);
}

void emscripten_async_wget(const char *url, const char *path, em_str_callback_func on_load,
                           em_str_callback_func on_error) {
    struct download download = {.path = strdup(path), .on_path_load = on_load, .on_path_error = on_error};
    __ll2js_fetch(url, "GET", NULL, complete_file, COPY_TO_HEAP(download));
}

void emscripten_async_wget_data(const char *url, void *user_data, em_async_wget_onload_func on_load,
                                em_arg_callback_func on_error) {
    struct download download = {.user_data = user_data, .on_data_load = on_load, .on_data_error = on_error};
    __ll2js_fetch(url, "GET", NULL, complete_data, COPY_TO_HEAP(download));
}

int emscripten_async_wget2(const char *url, const char *path, const char *method, const char *form, void *user_data,
                           em_async_wget2_onload_func on_load, em_async_wget2_onstatus_func on_error,
                           em_async_wget2_onstatus_func on_progress) {
    struct download download = {.path = strdup(path), .user_data = user_data, .on_file_load = on_load,
                                .on_file_error = on_error, .on_file_progress = on_progress};
    return __ll2js_fetch(url, method, form, complete_file, COPY_TO_HEAP(download));
}

int emscripten_async_wget2_data(const char *url, const char *method, const char *form, void *user_data, int frees_data,
                                em_async_wget2_data_onload_func on_load, em_async_wget2_data_onerror_func on_error,
                                em_async_wget2_data_onprogress_func on_progress) {
    struct download download = {.user_data = user_data, .keeps_data = !frees_data, .on_buffer_load = on_load,
                                .on_buffer_error = on_error, .on_buffer_progress = on_progress};
    return __ll2js_fetch(url, method, form, complete_data, COPY_TO_HEAP(download));
}

static struct response fetch_and_wait(const char *url) {
    struct waiter waiter = {.promise = emscripten_promise_create()};
    __ll2js_fetch(url, "GET", NULL, wake_waiter, &waiter);
    return await_response(&waiter);
}

int emscripten_wget(const char *url, const char *path) {
    char *path_copy = strdup(path);
    bool is_saved = save_response(path_copy, fetch_and_wait(url));
    free(path_copy);
    return !is_saved;
}

void emscripten_wget_data(const char *url, void **data, int *size, int *error) {
    struct response response = fetch_and_wait(url);
    *error = !is_success(response.status);
    if (*error) return free(response.data);
    *data = response.data;
    *size = response.size;
}
