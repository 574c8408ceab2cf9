/* <regex.h> with glibc's layouts, for musl's regcomp and regexec. */
#define regex_t musl_regex_t
#define regcomp musl_regcomp
#define regexec musl_regexec
#define regfree musl_regfree
typedef int regoff_t;
#define __DEFINED_regoff_t
#include <regex.h>
#undef regex_t
#undef regcomp
#undef regexec
#undef regfree

typedef struct {
    void *__opaque, *unused[5];
    size_t re_nsub, flags;
} regex_t;

void regfree(regex_t *);
