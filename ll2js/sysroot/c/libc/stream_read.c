/* Read into the caller's memory if it is at least as large as the stream's buffer, and otherwise through the buffer. */
#include <string.h>

#include "stdio_impl.h"

size_t __stdio_read(FILE *f, unsigned char *bytes, size_t size) {
    int is_direct = size >= f->buf_size;
    long read_count = syscall(SYS_read, f->fd, is_direct ? bytes : f->buf, is_direct ? size : f->buf_size);
    if (read_count <= 0) {
        f->flags |= read_count ? F_ERR : F_EOF;
        return 0;
    }
    if (is_direct) return read_count;
    if (size > (size_t)read_count) size = read_count;
    memcpy(bytes, f->buf, size);
    f->rpos = f->buf + size;
    f->rend = f->buf + read_count;
    return size;
}
