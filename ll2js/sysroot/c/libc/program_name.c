#include <string.h>

#include "entry.h"

char *__progname = "", *__progname_full = "";
weak_alias(__progname, program_invocation_short_name);
weak_alias(__progname_full, program_invocation_name);

__attribute__((constructor(0))) static void initialize_program_name(void) {
    int count;
    char **arguments = __ll2js_argv(&count);
    if (!count) return;
    char *slash = strrchr(arguments[0], '/');
    __progname_full = arguments[0];
    __progname = slash ? slash + 1 : arguments[0];
}
