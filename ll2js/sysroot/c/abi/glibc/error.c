/* glibc's <error.h>. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern char *__progname_full;
unsigned error_message_count;

void error(int status, int number, const char *format, ...) {
    va_list list;
    fflush(stdout);
    fprintf(stderr, "%s: ", __progname_full);
    va_start(list, format);
    vfprintf(stderr, format, list);
    va_end(list);
    fprintf(stderr, number ? ": %s\n" : "\n", strerror(number));
    error_message_count++;
    if (status) exit(status);
}
