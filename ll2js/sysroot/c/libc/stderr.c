#include "streams.h"

STANDARD_STREAM(stderr, 0, .fd = 2, .flags = F_PERM | F_NORD, .lbf = -1, .write = __stdio_write);

void __ll2js_flush_stderr(void) { flush_output(&__stderr_FILE); }
