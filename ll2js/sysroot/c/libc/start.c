/* Starting an instance, and ending the program. */
#include <stdlib.h>

#include "host.h"

void __ll2js_constructors(void), __ll2js_destructors(void);

void __ll2js_init(void) { __ll2js_constructors(); }

/* Each of these is overridden by the archive member that needs the cleanup. */
weak void __ll2js_end_thread(void) {}
weak void __funcs_on_exit(void) {}
weak void __ll2js_flush_files(void) {}
weak void __ll2js_flush_stdin(void) {}
weak void __ll2js_flush_stdout(void) {}
weak void __ll2js_flush_stderr(void) {}

_Noreturn void _Exit(int status) { __wasi_proc_exit(status); }

/* The runtime calls this too, when a library's instance is disposed. */
void __ll2js_flush_streams(void) {
    __ll2js_flush_files();
    __ll2js_flush_stdin();
    __ll2js_flush_stderr();
    __ll2js_flush_stdout();
}

/* What `exit` does before the process ends. */
void __ll2js_finalize(void) {
    __ll2js_end_thread();
    __funcs_on_exit();
    __ll2js_destructors();
    __ll2js_flush_streams();
}
