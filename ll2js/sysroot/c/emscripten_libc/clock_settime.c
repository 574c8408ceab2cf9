#include <errno.h>
#include <time.h>

int clock_settime([[maybe_unused]] clockid_t clock, [[maybe_unused]] const struct timespec *time) {
    return errno = EPERM, -1;
}
