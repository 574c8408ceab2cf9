/* Write a stream's buffer to its descriptor, followed by `size` more bytes. */
#include "linux/files.h"
#include "stdio_impl.h"

size_t __stdio_write(FILE *f, const unsigned char *bytes, size_t size) {
    struct host_iovec vectors[2] = {{ADDRESS(f->wbase), f->wpos - f->wbase}, {ADDRESS(bytes), size}};
    while (vectors[0].length | vectors[1].length) {
        u32 written_count;
#ifdef LL2JS_THREADS
        if (__threads_has_pipes && __threads_count > 1) __linux_wait_for_descriptor(f->fd, POLLOUT);
#endif
        int host_error = __wasi_fd_write(f->fd, vectors, 2, &written_count);
        if (host_error) {
            f->wpos = f->wbase = f->wend = 0;
            f->flags |= F_ERR;
            errno = -__ll2js_finish_syscall(__ll2js_convert_error(host_error));
            return size - vectors[1].length;
        }
        if (written_count > vectors[0].length) {
            vectors[1].base += written_count - vectors[0].length;
            vectors[1].length -= written_count - vectors[0].length;
            written_count = vectors[0].length;
        }
        vectors[0].base += written_count;
        vectors[0].length -= written_count;
    }
    f->wpos = f->wbase = f->buf;
    f->wend = f->buf + f->buf_size;
    __ll2js_finish_syscall(0);
    return size;
}

/* musl references this symbol to link its flush at exit. Here each stream's archive member has its own. */
void __stdio_exit_needed(void) {}
