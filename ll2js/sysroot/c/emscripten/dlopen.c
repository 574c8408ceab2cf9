/* Asynchronous `dlopen`. The module is loaded at once, and the result is reported from the event loop. */
#include <dlfcn.h>
#include <emscripten.h>
#include <stdlib.h>

struct request {
    void *handle, *user_data;
    em_dlopen_callback on_load;
    em_arg_callback_func on_error;
};

static void report_result(void *argument) {
    struct request request = *(struct request *)argument;
    free(argument);
    if (request.handle) request.on_load(request.user_data, request.handle);
    else request.on_error(request.user_data);
}

void emscripten_dlopen(const char *path, int flags, void *user_data, em_dlopen_callback on_load,
                       em_arg_callback_func on_error) {
    struct request *request = malloc(sizeof *request);
    if (!request) return on_error(user_data);
    *request = (struct request){dlopen(path, flags), user_data, on_load, on_error};
    emscripten_async_call(report_result, request, 0);
}

em_promise_t emscripten_dlopen_promise(const char *path, int flags) {
    em_promise_t promise = emscripten_promise_create();
    void *handle = dlopen(path, flags);
    emscripten_promise_resolve(promise, handle ? EM_PROMISE_FULFILL : EM_PROMISE_REJECT, handle);
    return promise;
}
