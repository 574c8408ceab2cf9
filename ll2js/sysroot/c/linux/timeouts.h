/* Clocks and waits in milliseconds, from clocks.c and waiting.c. Include it after linux.h. */

double __ll2js_get_milliseconds(int clock);
/* Blocks without delivering signals. An infinite wait could never end, so it aborts the program. */
void __ll2js_block(double milliseconds);
/* Blocks and delivers signals. Returns 0 after `milliseconds`, or -EINTR as soon as a handler has run. */
long __ll2js_wait(double milliseconds);

static inline int is_valid_duration(const struct timespec *time) {
    return time->tv_sec >= 0 && (unsigned long)time->tv_nsec < NANOSECONDS_PER_SECOND;
}

static inline double to_milliseconds(const struct timespec *time) { return time->tv_sec * 1e3 + time->tv_nsec / 1e6; }

static inline struct timespec from_milliseconds(double milliseconds) {
    time_t seconds = milliseconds / 1e3;
    long nanoseconds = (milliseconds - seconds * 1e3) * 1e6 + 0.5;
    return (struct timespec){
        .tv_sec = seconds, .tv_nsec = nanoseconds < NANOSECONDS_PER_SECOND ? nanoseconds : NANOSECONDS_PER_SECOND - 1};
}
