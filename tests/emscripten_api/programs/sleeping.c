#include <emscripten.h>
#include <stdio.h>

int add_later(int value), add_now(int value);
void pause_briefly(void), notify(void);

EM_JS_DEPS(tests, "emscripten_force_exit");
EM_ASYNC_JS(int, await_value, (int value), { return await Promise.resolve(value + 1); });

static void fulfill(void *promise) { emscripten_promise_resolve(promise, EM_PROMISE_FULFILL, (void *)7); }

static em_promise_result_t double_value(void **result, void *user_data, void *value) {
    *result = (void *)(2 * (long)value);
    return EM_PROMISE_FULFILL;
}

EMSCRIPTEN_KEEPALIVE int finish(void) { return emscripten_sleep(1), 5; }

static void run_frame(void) {
    static int frame;
    printf("start %d\n", ++frame);
    emscripten_sleep(20);
    printf("end %d\n", frame);
    if (frame < 2) return;
    emscripten_pause_main_loop();
    EM_ASM({
        runtimeKeepalivePush();
        setTimeout(() => {
            _finish();
            out(!!Asyncify.currData);
            Asyncify.whenDone().then((result) => (out(result), callUserCallback(() => _emscripten_force_exit(3))));
        });
    });
}

int main(void) {
    printf("%d %d %d %d\n", emscripten_has_asyncify(), add_later(1), add_now(2), await_value(3));
    notify();
    pause_briefly();
    puts("after the pause");
    em_promise_t promise = emscripten_promise_create();
    emscripten_async_call(fulfill, promise, 1);
    printf("%ld\n", (long)emscripten_promise_await(emscripten_promise_then(promise, double_value, NULL, NULL)).value);
    emscripten_set_main_loop(run_frame, 1000, false);
}
