#include "entry.h"

DECLARE_MAIN(int, char **);

int __ll2js_main(void) {
    int count;
    char **arguments = __ll2js_argv(&count);
    exit(user_main(count, arguments));
}
