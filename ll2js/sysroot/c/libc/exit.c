/* In a member of its own, since the JavaScript runtime defines `exit` under Emscripten's lifecycle. */
#include <stdlib.h>

void __ll2js_finalize(void);

_Noreturn void exit(int status) {
    __ll2js_finalize();
    _Exit(status);
}
