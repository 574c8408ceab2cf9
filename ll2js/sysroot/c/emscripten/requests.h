/* Asynchronous requests to the host, which runtime_js/requests.js implements. */
#include <emscripten.h>

/* `status` is 0 after a failure, and otherwise HTTP's, or 200. `data` is from `malloc`, or null if there is none. */
struct response {
    int status;
    void *data;
    unsigned size;
};

typedef void (*completion)(void *context, int handle, int status, void *data, unsigned size);

enum { IDB_LOAD, IDB_STORE, IDB_DELETE, IDB_EXISTS, IDB_CLEAR };

/* Each returns the request's handle, and later calls `complete` with `context`. */
int __ll2js_fetch(const char *url, const char *method, const char *form, completion complete, void *context);
int __ll2js_access_database(int operation, const char *database, const char *key, const void *data, int size,
                            completion complete, void *context);

static inline bool is_success(int status) { return status >= 200 && status < 300; }

/* A request that suspends its caller passes `wake_waiter` and a `struct waiter`. */
struct waiter {
    em_promise_t promise;
    struct response response;
};

static inline void wake_waiter(void *context, [[maybe_unused]] int handle, int status, void *data, unsigned size) {
    struct waiter *waiter = context;
    waiter->response = (struct response){status, data, size};
    emscripten_promise_resolve(waiter->promise, EM_PROMISE_FULFILL, NULL);
}

static inline struct response await_response(struct waiter *waiter) {
    emscripten_promise_await(waiter->promise);
    emscripten_promise_destroy(waiter->promise);
    return waiter->response;
}

/* Returns a copy of the variable `value` that outlives the caller. */
#define COPY_TO_HEAP(value) __builtin_memcpy(allocate_or_abort(sizeof value), &value, sizeof value)

static inline void *allocate_or_abort(size_t size) { return malloc(size) ?: (abort(), NULL); }
