/* Handles of JavaScript promises, whose values and rejection reasons are pointers. */
#ifndef LL2JS_EMSCRIPTEN_PROMISE_H
#define LL2JS_EMSCRIPTEN_PROMISE_H

#include <emscripten/em_macros.h>
#include <stdlib.h>

LL2JS_C_BEGIN
typedef struct _em_promise *em_promise_t;

typedef enum em_promise_result_t {
    EM_PROMISE_FULFILL,
    EM_PROMISE_MATCH,         /* The value is a promise, whose state is adopted. */
    EM_PROMISE_MATCH_RELEASE, /* The same, and that promise's handle is destroyed. */
    EM_PROMISE_REJECT
} em_promise_result_t;

typedef struct em_settled_result_t {
    em_promise_result_t result;
    void *value;
} em_settled_result_t;

typedef em_promise_result_t (*em_promise_callback_t)(void **result, void *user_data, void *value);

em_promise_t emscripten_promise_create(void);
void emscripten_promise_destroy(em_promise_t promise);
void emscripten_promise_resolve(em_promise_t promise, em_promise_result_t result, void *value);
em_promise_t emscripten_promise_then(em_promise_t promise, em_promise_callback_t on_fulfilled,
                                     em_promise_callback_t on_rejected, void *user_data);

/* `results` and `errors` may be null. The promise settles with that pointer, once the array is filled. */
em_promise_t emscripten_promise_all(em_promise_t *promises, void **results, size_t count);
em_promise_t emscripten_promise_all_settled(em_promise_t *promises, em_settled_result_t *results, size_t count);
em_promise_t emscripten_promise_any(em_promise_t *promises, void **errors, size_t count);
em_promise_t emscripten_promise_race(em_promise_t *promises, size_t count);

/* Suspends the caller. */
em_settled_result_t emscripten_promise_await(em_promise_t promise);
LL2JS_C_END

#endif
