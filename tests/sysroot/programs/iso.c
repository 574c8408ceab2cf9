/* ISO C, printing nothing that depends on the word size or the system. */
#include <assert.h>
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

static volatile double zero = 0, half = 0.5, tiny = 5e-324;

static void say(const char *format, ...) {
    va_list list;
    va_start(list, format);
    vfprintf(stdout, format, list);
    va_end(list);
}

static void formats(void) {
    char text[16];
    say("%5d|%-5u|%#x|%lld|%c|%.2s|%%\n", -12, 7u, 255, -(1LL << 62), 'z', "abc");
    printf("%2$s %1$d\n", 1, "positional");
    printf("%.17g %e %10.3f %a %a %g %f\n", 0.1, 1e300, 2.0005, 1.5, tiny, 1e-5, half / zero);
    printf("%p %p %.0f %.0f\n", (void *)0, (void *)0x1234, half, 5 * half);
    printf("%d %s\n", snprintf(text, sizeof text, "%020d", 5), text);
    int number;
    float single;
    double value;
    printf("%d", sscanf("42 1.5e3 0x1p-2 word", "%d %f %lf %3s", &number, &single, &value, text));
    printf(" %d %g %g %s\n", number, single, value, text);
    const char *decimals[] = {"0.1", "1e23", "2.2250738585072011e-308", "9007199254740993", "1e400", "-inf"};
    for (int i = 0; i < 6; i++) {
        errno = 0;
        value = strtod(decimals[i], 0);
        printf("%a %a %d\n", value, strtof(decimals[i], 0), isinf(value) && errno == ERANGE);
    }
    printf("%lld %" PRIu64 "\n", strtoll("-0x7fffffffffffffff", 0, 0), (uint64_t)strtoull("777", 0, 8));
    wchar_t wide[32];
    swprintf(wide, 32, L"%d %.2f %ls", 3, 1.005, L"wide");
    printf("%ls\n", wide);
}

static void strings(void) {
    char text[64];
    unsigned sum = 0;
    for (int start = 0; start < 8; start++)
        for (int length = 0; length < 24; length++) {
            memset(text, 0x80, sizeof text);
            text[start + length] = 0;
            char *found = memchr(text + start, 0, 20);
            sum = sum * 31 + strlen(text + start) + (found ? found - text : 99) + (memcmp(text + start, text + 32, 21) < 0);
        }
    for (int c = -1; c < 256; c++)
        sum = sum * 7 + !!isalpha(c) + 2 * !!isspace(c) + 4 * !!ispunct(c) + 8 * !!isxdigit(c) + toupper(c) + tolower(c);
    printf("%u %s|%s\n", sum, strerror(ENOENT), strerror(ERANGE));
}

struct item { char key, order, padding; };
static int by_key(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }
static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void sorting(void) {
    static struct item items[100];
    static int values[3000];
    unsigned sum = 0;
    printf("%d", rand());
    srand(42);
    for (int i = 0; i < 100; i++) items[i] = (struct item){rand() % 5, i};
    for (int i = 0; i < 3000; i++) values[i] = rand() % 100000;
    qsort(items, 100, sizeof *items, by_key);
    qsort(values, 3000, sizeof *values, by_value);
    for (int i = 0; i < 3000; i++) sum = sum * 33 + values[i] + items[i % 100].order;
    printf(" %u\n", sum);
}

static void files(void) {
    static char large[20000];
    char line[32];
    FILE *file = fopen("iso.txt", "w+");
    memset(large, 'x', sizeof large);
    fputs("first line\n", file);
    fwrite(large, 1, sizeof large, file);
    rewind(file);
    printf("%s", fgets(line, sizeof line, file));
    ungetc('y', file);
    printf("%ld %d", ftell(file), (int)fread(large, 1, sizeof large, file));
    printf(" %c %d", large[0], getc(file));
    printf(" %d", getc(file));
    printf(" %d %d\n", !!feof(file), fclose(file));
    printf("%d", rename("iso.txt", "iso.old"));
    printf(" %d", remove("iso.old"));
    file = fopen("iso.old", "r");
    printf(" %d\n", !file && errno == ENOENT);
    while (fgets(line, sizeof line, stdin)) printf("read %s", line);
}

static void maths(void) {
    double complex z = (half + 2 * I) * (3 - half * I) / (half + I);
    printf("%.14g %.14g %.14g %.14g %.14g\n", sin(half), cos(half), exp(half), pow(10, half), atan2(half, 3));
    printf("%g %g %g %g %d %.14g %.14g\n", round(-half), rint(5 * half), fmod(7, 3 * half), sqrt(half * 8),
           fpclassify(tiny) == FP_SUBNORMAL, creal(z), cimag(z));
}

static void clocks(void) {
    char text[64];
    time_t moment = 1700000000;
    strftime(text, sizeof text, "%F %T %a %j", gmtime(&moment));
    printf("%s %d %d %s\n", text, time(0) > moment, clock() >= 0, setlocale(LC_NUMERIC, 0));
}

static void last(void) { printf("at exit, without a newline"); }

int main(int count, char **arguments) {
    assert(count == 2 && !arguments[2]);
    atexit(last);
    printf("%s %s\n", arguments[1], getenv("GREETING"));
    formats(), strings(), sorting(), files(), maths(), clocks();
    return 3;
}
