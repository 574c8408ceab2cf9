/* Behaviour of glibc that differs in unpatched musl. */
#define _GNU_SOURCE
#include <ctype.h>
#include <errno.h>
#include <ftw.h>
#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <time.h>
#include <wchar.h>

#define HIDE(x) ({ volatile __typeof__((x) + 0) hidden = (x); hidden; })
#define COUNT(array) (sizeof array / sizeof *array)

static void characters(void) {
    locale_t made = newlocale(LC_ALL_MASK, "C", 0), copy = duplocale(LC_GLOBAL_LOCALE);
    unsigned sum = 0;
    for (int c = HIDE(-1); c < 256; c++)
        sum = sum * 31 + toupper(c) + 3 * tolower(c) + 5 * toupper_l(c, made) + !isalpha_l(c, copy);
    freelocale(copy);
    printf("%u %d %s\n", sum, !newlocale(LC_ALL_MASK, "nonsense", 0), nl_langinfo(CODESET));
    puts(setlocale(LC_ALL, "C.UTF-8"));
    printf("%d\n", (int)mbrlen("\xc3\xa9", 2, 0));
}

static void formats(void) {
    long long big = 0;
    sscanf("1099511627777", "%Ld", &big);
    printf("%Ld %qx %b %#010b %#B %llb %.0b|%s|%.3s|\n", big, big, 5, 5, 0, -1LL, 0, HIDE((char *)0), HIDE((char *)0));
    errno = 0;
    strtol(HIDE("z"), 0, 10);
    strtod(HIDE("z"), 0);
    printf("%m\n");
}

static void maths(void) {
    static double (*volatile one[])(double) = {acos, acosh, asin, atanh, cos, cosh, exp, log, log10, log1p, sin, tan};
    static float (*volatile narrow[])(float) = {acosf, asinf, logf, log10f, sinf};
    static double (*volatile two[])(double, double) = {fmod, hypot, remainder};
    static const double values[] = {0, -1, 0.5, 2, -2, 1.7e308, INFINITY, NAN};
    for (int i = 0; i < COUNT(values); i++, puts("")) {
        for (int f = 0; f < COUNT(one); f++) errno = 0, one[f](values[i]), printf("%d ", errno);
        for (int f = 0; f < COUNT(narrow); f++) errno = 0, narrow[f](values[i]), printf("%d ", errno);
        for (int f = 0; f < COUNT(two); f++)
            for (int j = 0; j < COUNT(values); j++) errno = 0, two[f](values[i], values[j]), printf("%d ", errno);
    }
}

static void times(void) {
    char text[99];
    strftime(text, sizeof text, "%k|%l|%P|%^a|%^B|%Z|%-d|%Q|%c|%", gmtime(&(time_t){1234500000}));
    puts(text);
    static const char *const cases[][2] = {
        {"2020-03-04 05:06 x", "%Y-%m-%d %H:%M"}, {"2024-12-31T1:2:3+05:30", "%FT%T%z"}, {"-0800", "%z"}, {"Z", "%z"},
        {"+1", "%z"}, {"Feb  3  7", "%b%e%k"}, {"2021 60", "%Y %j"}, {"7 UTC!", "%u %Z"}, {"99/1/2", "%y/%Om/%-d"},
        {"Mon 2020-03-04", "%a %Y-%m-%d"}, {"11 pm", "%l %p"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        struct tm t = {0};
        const char *rest = strptime(cases[i][0], cases[i][1], &t);
        printf("%s: %s %d-%d-%d %d:%d:%d %d %d %ld\n", cases[i][1], rest ? rest : "failed", t.tm_year, t.tm_mon,
               t.tm_mday, t.tm_hour, t.tm_min, t.tm_sec, t.tm_wday, t.tm_yday, t.tm_gmtoff);
    }
}

static int visit(const char *path, const struct stat *status, int kind, struct FTW *location) {
    return printf("%s %d\n", path, kind == FTW_F) < 0;
}

static ssize_t write_part(void *cookie, const char *bytes, size_t size) { return printf("%zu bytes\n", size), size; }

static void files(void) {
    remove("log");
    for (int i = 0; i < 2; i++) {
        FILE *log = fopen("log", "a");
        printf("%ld\n", ftell(log));
        fputs("line", log);
        fclose(log);
    }
    fflush(stdout);
    printf(" %zd\n", sendfile(1, fileno(fopen("log", "r")), &(off_t){2}, 99));
    nftw("log", visit, 1, 0);
    FILE *custom = fopencookie(0, "w", (cookie_io_functions_t){.write = write_part});
    fputs("text", custom);
    fclose(custom);
}

int main(void) {
    printf("%d %d %d\n", ilogb(HIDE(0.0)) == FP_ILOGB0, ilogbf(HIDE(NAN)) == FP_ILOGBNAN, ilogb(HIDE(1e-310)));
    files();
    formats();
    maths();
    times();
    characters();
}
