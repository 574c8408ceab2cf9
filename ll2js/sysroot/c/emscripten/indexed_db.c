/* The `emscripten_idb` functions. The runtime reports a missing key as the status 404. */
#include "requests.h"

struct access {
    void *user_data;
    em_idb_onload_func on_load;
    em_idb_exists_func on_check;
    em_arg_callback_func on_success, on_error;
};

static void complete_access(void *context, [[maybe_unused]] int handle, int status, void *data, unsigned size) {
    struct access access = *(struct access *)context;
    free(context);
    if (access.on_check && status) access.on_check(access.user_data, is_success(status));
    else if (!is_success(status)) {
        if (access.on_error) access.on_error(access.user_data);
    } else if (access.on_load) access.on_load(access.user_data, data, size);
    else if (access.on_success) access.on_success(access.user_data);
    free(data);
}

void emscripten_idb_async_load(const char *database, const char *key, void *user_data, em_idb_onload_func on_load,
                               em_arg_callback_func on_error) {
    struct access access = {.user_data = user_data, .on_load = on_load, .on_error = on_error};
    __ll2js_access_database(IDB_LOAD, database, key, NULL, 0, complete_access, COPY_TO_HEAP(access));
}

void emscripten_idb_async_store(const char *database, const char *key, void *data, int size, void *user_data,
                                em_arg_callback_func on_store, em_arg_callback_func on_error) {
    struct access access = {.user_data = user_data, .on_success = on_store, .on_error = on_error};
    __ll2js_access_database(IDB_STORE, database, key, data, size, complete_access, COPY_TO_HEAP(access));
}

void emscripten_idb_async_delete(const char *database, const char *key, void *user_data, em_arg_callback_func on_delete,
                                 em_arg_callback_func on_error) {
    struct access access = {.user_data = user_data, .on_success = on_delete, .on_error = on_error};
    __ll2js_access_database(IDB_DELETE, database, key, NULL, 0, complete_access, COPY_TO_HEAP(access));
}

void emscripten_idb_async_exists(const char *database, const char *key, void *user_data, em_idb_exists_func on_check,
                                 em_arg_callback_func on_error) {
    struct access access = {.user_data = user_data, .on_check = on_check, .on_error = on_error};
    __ll2js_access_database(IDB_EXISTS, database, key, NULL, 0, complete_access, COPY_TO_HEAP(access));
}

void emscripten_idb_async_clear(const char *database, void *user_data, em_arg_callback_func on_clear,
                                em_arg_callback_func on_error) {
    struct access access = {.user_data = user_data, .on_success = on_clear, .on_error = on_error};
    __ll2js_access_database(IDB_CLEAR, database, NULL, NULL, 0, complete_access, COPY_TO_HEAP(access));
}

static struct response access_and_wait(int operation, const char *database, const char *key, void *data, int size) {
    struct waiter waiter = {.promise = emscripten_promise_create()};
    __ll2js_access_database(operation, database, key, data, size, wake_waiter, &waiter);
    return await_response(&waiter);
}

void emscripten_idb_load(const char *database, const char *key, void **data, int *size, int *error) {
    struct response response = access_and_wait(IDB_LOAD, database, key, NULL, 0);
    *error = !is_success(response.status);
    if (*error) return;
    *data = response.data;
    *size = response.size;
}

void emscripten_idb_store(const char *database, const char *key, void *data, int size, int *error) {
    *error = !access_and_wait(IDB_STORE, database, key, data, size).status;
}

void emscripten_idb_delete(const char *database, const char *key, int *error) {
    *error = !access_and_wait(IDB_DELETE, database, key, NULL, 0).status;
}

void emscripten_idb_exists(const char *database, const char *key, int *exists, int *error) {
    int status = access_and_wait(IDB_EXISTS, database, key, NULL, 0).status;
    *exists = is_success(status);
    *error = !status;
}

void emscripten_idb_clear(const char *database, int *error) {
    *error = !access_and_wait(IDB_CLEAR, database, NULL, NULL, 0).status;
}
