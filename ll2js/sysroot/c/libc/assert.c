/* This is an archive member of its own, so that the runtime of ll2js-emcc can replace it. */
#include "linux/linux.h"

void __ll2js_write_stderr(const char *text);

/* Prints glibc's message without printf, so that an assertion adds little code to a library. */
_Noreturn void __assert_fail(const char *expression, const char *file, int line, const char *function) {
    char digits[12], *number = digits + sizeof digits;
    *--number = 0;
    do *--number = '0' + (unsigned)line % 10;
    while ((line = (unsigned)line / 10));
    const char *parts[] = {file, ":", number, ": ", function ?: "?", ": Assertion `", expression};
    for (int i = 0; i < (int)(sizeof parts / sizeof *parts); i++) __ll2js_write_stderr(parts[i]);
    __ll2js_fatal("' failed.");
}
