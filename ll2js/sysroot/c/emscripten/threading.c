/* <emscripten/threading.h>. */
#include "linux/linux.h"
#include "linux/timeouts.h"

#include <emscripten/threading.h>

int __ll2js_has_threads(void), __ll2js_wake_futex(const volatile void *address, int count);
pthread_t __ll2js_get_main_thread(void);

bool emscripten_has_threading_support(void) { return __ll2js_has_threads(); }
int emscripten_num_logical_cores(void) { return 1; }

pthread_t emscripten_main_runtime_thread_id(void) { return __ll2js_get_main_thread(); }
bool emscripten_is_main_runtime_thread(void) { return pthread_self() == __ll2js_get_main_thread(); }
bool emscripten_is_main_browser_thread(void) { return emscripten_is_main_runtime_thread(); }

void emscripten_set_thread_name(pthread_t thread, const char *name) {
    char truncated[16];
    strlcpy(truncated, name, sizeof truncated);
    if (__ll2js_has_threads()) pthread_setname_np(thread, truncated);
}

void emscripten_thread_sleep(double milliseconds) { __ll2js_wait(milliseconds); }

int emscripten_futex_wait(volatile void *address, uint32_t expected, double milliseconds) {
    /* A longer timeout would overflow the seconds of some ABIs. */
    int is_finite = milliseconds < INT32_MAX * 1e3;
    struct timespec timeout = from_milliseconds(is_finite && milliseconds > 0 ? milliseconds : 0);
    if (!address || ADDRESS(address) % 4) return -EINVAL;
    return __linux_futex_wait((const int *)address, expected, is_finite ? &timeout : 0);
}

int emscripten_futex_wake(volatile void *address, int count) {
    return !address || ADDRESS(address) % 4 || count < 0 ? -EINVAL : __ll2js_wake_futex(address, count);
}

void emscripten_main_thread_process_queued_calls(void) { sched_yield(); }
void emscripten_current_thread_process_queued_calls(void) { sched_yield(); }
void emscripten_check_blocking_allowed(void) {}
