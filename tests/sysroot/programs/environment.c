/* Exception flags, wide text, locales, limits, and the bytes of arguments and variables. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <wchar.h>

#define SHOW(expression) (errno = 0, show(#expression, (long)(expression)))
static void show(const char *text, long value) { printf("%s = %ld %s\n", text, value, value < 0 ? strerror(errno) : ""); }

static void show_flags(const char *text) {
    int flags = fetestexcept(FE_ALL_EXCEPT);
    printf("%s:%s%s%s%s%s\n", text, flags & FE_INVALID ? " invalid" : "", flags & FE_DIVBYZERO ? " pole" : "",
           flags & FE_OVERFLOW ? " overflow" : "", flags & FE_UNDERFLOW ? " underflow" : "", flags & FE_INEXACT ? " inexact" : "");
}

#define FLAGS(type, expression) \
    { feclearexcept(FE_ALL_EXCEPT); volatile type result = expression; show_flags(#type " " #expression); }
#define ARITHMETIC(type, largest, smallest) { \
    volatile type zero = 0, one = 1, three = 3, huge = largest, tiny = smallest; \
    FLAGS(type, one / zero) FLAGS(type, zero / zero) FLAGS(type, one / three) FLAGS(type, three / three) \
    FLAGS(type, huge * three) FLAGS(type, huge + one) FLAGS(type, three - one) FLAGS(type, tiny * tiny) \
    FLAGS(type, tiny / three) FLAGS(type, tiny / 4) FLAGS(type, three * zero) FLAGS(int, huge) FLAGS(int, three) \
    FLAGS(float, huge) FLAGS(double, sqrt(three)) FLAGS(double, sqrt(-one)) FLAGS(double, log(zero)) \
    FLAGS(double, exp(1000 * one)) FLAGS(double, acos(three)) }

static void check_flags(void) {
    ARITHMETIC(float, FLT_MAX, FLT_MIN)
    ARITHMETIC(double, DBL_MAX, DBL_MIN)
    ARITHMETIC(long double, LDBL_MAX, LDBL_MIN)
    volatile long long odd = (1LL << 60) + 1, even = 1LL << 60;
    FLAGS(double, odd) FLAGS(double, even)
    fenv_t environment;
    feraiseexcept(FE_INVALID);
    feholdexcept(&environment), show_flags("held");
    feraiseexcept(FE_DIVBYZERO);
    feupdateenv(&environment), show_flags("updated");
    fesetenv(FE_DFL_ENV), show_flags("default");
    SHOW(fesetround(FE_UPWARD) || fegetround() == FE_UPWARD);
    SHOW(fesetround(FE_TONEAREST));
}

static void check_wide_text(void) {
    wchar_t text[32], word[32];
    SHOW(swprintf(text, 32, L"\u03a9 %ls %lc %d", L"se\u00f1or", 0x1f600, 5));
    SHOW(wcscmp(text, L"\u03a9 se\u00f1or \U0001f600 5"));
    SHOW(swscanf(text, L"\u03a9 %ls", word));
    SHOW(wcscmp(word, L"se\u00f1or"));
    const char *names[] = {"xx_YY.nothing", "Chinese", "C.latin1", "en_US.nothing", "POSIX", "C.utf8", "C.UTF-8", ""};
    for (int i = 0; i < 8; i++) SHOW(setlocale(LC_ALL, names[i]) ? MB_CUR_MAX > 1 : 2);
}

static int lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = value;
    return setrlimit(resource, &limit) ?: getrlimit(resource, &limit) ?: (int)limit.rlim_cur;
}

static void check_limits(void) {
    SHOW(lower_limit(RLIMIT_CORE, 0));
    SHOW(lower_limit(RLIMIT_STACK, 1 << 20));
    SHOW(lower_limit(RLIMIT_NOFILE, 20));
    SHOW(sysconf(_SC_OPEN_MAX));
    SHOW(fcntl(1, F_DUPFD, 19));
    SHOW(fcntl(1, F_DUPFD, 19));
    SHOW(setrlimit(RLIMIT_CORE, &(struct rlimit){2, 1}));
    SHOW(getrlimit(99, &(struct rlimit){0}));
    SHOW(sysconf(_SC_PHYS_PAGES) > 1000 && sysconf(_SC_PHYS_PAGES) >= sysconf(_SC_AVPHYS_PAGES));
    SHOW(lower_limit(RLIMIT_AS, 64 << 20));
    void *volatile block = malloc(100 << 20);
    SHOW(!block);
}

static void show_bytes(const char *text) {
    while (*text) printf("%02x", (unsigned char)*text++);
    puts("");
}

int main(int count, char **arguments) {
    check_flags();
    check_wide_text();
    check_limits();
    for (int i = 1; i < count; i++) show_bytes(arguments[i]);
    show_bytes(getenv("BYTES"));
}
