#include "host.h"
#include "streams.h"

/* The first write selects line buffering if the host requests it, unless setvbuf has set a mode. */
static size_t initialize_and_write(FILE *f, const unsigned char *bytes, size_t size) {
    if (!(f->flags & F_SVB) && f->lbf >= 0 && !__ll2js_is_line_buffered(f->fd)) f->lbf = -1;
    f->write = __stdio_write;
    return __stdio_write(f, bytes, size);
}

STANDARD_STREAM(stdout, STREAM_BUFFER_SIZE, .fd = 1, .flags = F_PERM | F_NORD, .lbf = '\n',
                .write = initialize_and_write);

void __ll2js_flush_stdout(void) { flush_output(&__stdout_FILE); }
