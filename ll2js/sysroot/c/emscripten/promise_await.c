#include <emscripten/promise.h>

/* Suspends until `promise` settles. Stores its value, and returns its state. */
em_promise_result_t __ll2js_await_promise(em_promise_t promise, void **value);

em_settled_result_t emscripten_promise_await(em_promise_t promise) {
    em_settled_result_t settled;
    settled.result = __ll2js_await_promise(promise, &settled.value);
    return settled;
}
