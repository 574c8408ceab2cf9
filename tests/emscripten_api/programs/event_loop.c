#include <emscripten.h>
#include <emscripten/eventloop.h>
#include <stdio.h>

static int interval_id, tick_count;

static void print_text(void *text) { puts(text); }
static void report_exit(void) { puts("exit"); }

/* Overwrites the stack that `main` would have left, had its frame been released. */
__attribute__((noinline)) static void fill_stack(void) {
    volatile char bytes[1024];
    for (int index = 0; index < 1024; index++) bytes[index] = -1;
}

static bool run_loop_step(void *counter) {
    if (++*(int *)counter < 3) return true;
    puts("immediate loop");
    return false;
}

static void tick(void *counter) {
    if (++tick_count < 3) return;
    puts("interval");
    emscripten_clear_interval(interval_id);
    *(int *)counter = 0;
    emscripten_set_immediate_loop(run_loop_step, counter);
}

static void resume_loop(void *unused) {
    puts("resume");
    emscripten_resume_main_loop();
}

static void run_frame(void *counter) {
    fill_stack();
    int frame = ++*(int *)counter, mode, value;
    emscripten_get_main_loop_timing(&mode, &value);
    printf("frame %d: %d %d\n", frame, mode, value);
    if (frame == 1) emscripten_set_main_loop_timing(EM_TIMING_SETIMMEDIATE, 0);
    if (frame == 2) {
        emscripten_pause_main_loop();
        emscripten_async_call(resume_loop, NULL, 20);
    }
    if (frame == 3) {
        emscripten_cancel_main_loop();
        interval_id = emscripten_set_interval(tick, 1, counter);
    }
}

int main(void) {
    int frame = 0;
    atexit(report_exit);
    emscripten_clear_immediate(emscripten_set_immediate(print_text, "cancelled"));
    emscripten_push_main_loop_blocker(print_text, "blocker");
    emscripten_set_main_loop_arg(run_frame, &frame, 100, true);
    puts("unreachable");
}
