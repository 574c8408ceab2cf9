/* The waits behind C++'s std::atomic, std::latch and std::counting_semaphore. libc++'s own would poll on a timer.
 *
 * A waiter passes the value that the monitor returned: the atomic's own if it has the type `contention_t`, and
 * otherwise the number of notifications.
 */
#include "thread.h"

#include <limits.h>

#ifdef __linux__
typedef int contention_t;
#define CONTENTION_CODE "i"
#else
typedef long long contention_t;
#define CONTENTION_CODE "x"
#endif
#define ANY_TYPE "PVKv"
#define CONTENTION_TYPE \
    "PVKNS_17__cxx_atomic_implI" CONTENTION_CODE "NS_22__cxx_atomic_base_implI" CONTENTION_CODE "EEEE"

static contention_t notification_count;

#define DEFINE(result, name, mangled_name, ...)                  \
    result name(__VA_ARGS__) __asm__("_ZNSt3__1" mangled_name); \
    result name(__VA_ARGS__)

#define DEFINE_OPERATIONS(suffix, type_code, value)                                                              \
    DEFINE(void, notify_one_##suffix, "23__cxx_atomic_notify_oneE" type_code, const contention_t *address) {     \
        notification_count++, __threads_wake(address, 1);                                                        \
    }                                                                                                            \
    DEFINE(void, notify_all_##suffix, "23__cxx_atomic_notify_allE" type_code, const contention_t *address) {     \
        notification_count++, __threads_wake(address, INT_MAX);                                                  \
    }                                                                                                            \
    DEFINE(contention_t, monitor_##suffix, "23__libcpp_atomic_monitorE" type_code,                               \
           [[maybe_unused]] const contention_t *address) {                                                       \
        return value;                                                                                            \
    }                                                                                                            \
    DEFINE(void, wait_##suffix, "20__libcpp_atomic_waitE" type_code CONTENTION_CODE, const contention_t *address, \
           contention_t expected) {                                                                              \
        if (value == expected) __threads_wait(address, WAIT_FUTEX, 0, 0);                                        \
    }

DEFINE_OPERATIONS(any, ANY_TYPE, notification_count)
DEFINE_OPERATIONS(contention, CONTENTION_TYPE, *address)
