#include "streams.h"

STANDARD_STREAM(stdin, STREAM_BUFFER_SIZE, .fd = 0, .flags = F_PERM | F_NOWR, .read = __stdio_read);

void __ll2js_flush_stdin(void) { flush_input(&__stdin_FILE); }
