/* The stream's buffer is the destination itself, so formatted text is copied once. */
#include <stdint.h>
#include <string.h>

#include "stdio_impl.h"

/* Called when `size` exceeds the space that is left. */
static size_t write_truncated(FILE *stream, const unsigned char *bytes, size_t size) {
    memcpy(stream->wpos, bytes, stream->wend - stream->wpos);
    stream->wpos = stream->wend;
    return size;
}

int vsnprintf(char *restrict destination, size_t size, const char *restrict format, va_list arguments) {
    unsigned char terminator, *start = size ? (unsigned char *)destination : &terminator;
    size_t max_size = INT32_MAX - (uintptr_t)start;
    FILE stream = {.wpos = start, .write = write_truncated, .buf_size = 1, .lbf = EOF, .lock = -1};
    stream.wend = start + (size > max_size ? max_size : size - !!size);
    int length = vfprintf(&stream, format, arguments);
    *stream.wpos = 0;
    return length;
}
