/* The standard streams are variables that a program may assign to, as in glibc, and the library uses their current
 * values. */
#ifndef LL2JS_STDIO_H
#define LL2JS_STDIO_H
#include_next <stdio.h>

#undef stdin
#undef stdout
#undef stderr
extern FILE *__ll2js_stdin, *__ll2js_stdout, *__ll2js_stderr;
#define stdin __ll2js_stdin
#define stdout __ll2js_stdout
#define stderr __ll2js_stderr

#endif
