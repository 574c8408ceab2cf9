/* Reading, writing and seeking. */
#include "files.h"

#include <limits.h>
#include <sys/uio.h>

#define TRANSFER(call, ...)                                            \
    struct host_iovec vector = {ADDRESS(buffer), clamp_size(size)};    \
    u32 byte_count;                                                    \
    int host_error = call(fd, &vector, 1, ##__VA_ARGS__, &byte_count); \
    return host_error ? __ll2js_convert_error(host_error) : byte_count

long __linux_read(int fd, void *buffer, unsigned long size) {
    if (size && wait_before_transfer(fd, POLLIN)) return -EINTR;
    TRANSFER(__wasi_fd_read);
}

long __linux_write(int fd, const void *buffer, unsigned long size) {
    if (size && wait_before_transfer(fd, POLLOUT)) return -EINTR;
    TRANSFER(__wasi_fd_write);
}

long __linux_pread(int fd, void *buffer, unsigned long size, long long offset) {
    if (offset < 0) return -EINVAL;
    TRANSFER(__wasi_fd_pread, offset);
}

long __linux_pwrite(int fd, const void *buffer, unsigned long size, long long offset) {
    if (offset < 0) return -EINVAL;
    TRANSFER(__wasi_fd_pwrite, offset);
}

/* readv, writev, preadv and pwritev. A negative offset means the descriptor's own position. */
long __linux_transfer_vectors(int fd, const void *vectors, int count, long long offset, int is_write) {
    if ((u32)count > IOV_MAX) return -EINVAL;
    struct host_iovec host_vectors[count + 1];
    u32 byte_count, total = 0;
    for (int i = 0; i < count; i++) {
        const struct iovec *vector = (const struct iovec *)vectors + i;
        if (vector->iov_len > INT32_MAX - total) return -EINVAL;
        host_vectors[i] = (struct host_iovec){ADDRESS(vector->iov_base), vector->iov_len};
        total += vector->iov_len;
    }
    if (offset < 0 && total && wait_before_transfer(fd, is_write ? POLLOUT : POLLIN)) return -EINTR;
    int host_error;
    if (offset >= 0 && is_write) host_error = __wasi_fd_pwrite(fd, host_vectors, count, offset, &byte_count);
    else if (offset >= 0) host_error = __wasi_fd_pread(fd, host_vectors, count, offset, &byte_count);
    else
        host_error = is_write ? __wasi_fd_write(fd, host_vectors, count, &byte_count)
                              : __wasi_fd_read(fd, host_vectors, count, &byte_count);
    return __ll2js_convert_error(host_error) ?: (long)byte_count;
}

off_t __lseek(int fd, off_t offset, int whence) {
    u64 position;
    int host_error = __wasi_fd_seek(fd, offset, whence, &position);
    return host_error ? __syscall_ret(__ll2js_convert_error(host_error)) : (off_t)position;
}
off_t lseek(int, off_t, int);
weak_alias(__lseek, lseek);
