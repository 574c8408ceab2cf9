/* System calls on an open descriptor, other than reads and writes. */
#include "files.h"

long __linux_close(int fd) { return __ll2js_convert_error(__wasi_fd_close(fd)); }
long __linux_sync(int fd) { return __ll2js_convert_error(__wasi_fd_sync(fd)); }
long __linux_fchmod(int fd, int mode) { return __ll2js_convert_error(__ll2js_fd_chmod(fd, mode)); }
long __linux_fchown(int fd, int uid, int gid) { return __ll2js_convert_error(__ll2js_fd_chown(fd, uid, gid)); }
long __linux_fchdir(int fd) { return __ll2js_convert_error(__ll2js_fd_chdir(fd)); }

long __linux_pipe(int *fds, int flags) {
    if (flags & ~(O_NONBLOCK | O_CLOEXEC)) return -EINVAL;
#ifdef LL2JS_THREADS
    __threads_has_pipes = 1;
#endif
    return __ll2js_convert_error(__ll2js_pipe(fds, to_host_fdflags(flags), (flags & O_CLOEXEC) != 0));
}

/* Sets FD_CLOEXEC to `value`, or returns it if `value` is negative. */
long __linux_close_on_exec(int fd, int value) {
    int result;
    return __ll2js_convert_error(__ll2js_fd_close_on_exec(fd, value, &result)) ?: value < 0 ? result : 0;
}

long __linux_dup(int fd, int target, int is_exact) {
    int result;
    return __ll2js_convert_error(__ll2js_fd_dup(fd, target, is_exact, &result)) ?: result;
}

long __linux_dup_close_on_exec(int fd, int target, int is_exact) {
    long result = __linux_dup(fd, target, is_exact);
    if (result >= 0) __linux_close_on_exec(result, 1);
    return result;
}

long __linux_check_descriptor(int fd) { return __linux_close_on_exec(fd, -1) < 0 ? -EBADF : 0; }

long __linux_get_flags(int fd) {
    struct host_fdstat status;
    int host_error = __wasi_fd_fdstat_get(fd, &status);
    if (host_error) return __ll2js_convert_error(host_error);
    int access = status.rights & HOST_WRITE ? (status.rights & HOST_READ ? O_RDWR : O_WRONLY)
                                            : (status.rights & HOST_READ ? O_RDONLY : O_PATH);
    return access | (status.flags & HOST_APPEND ? O_APPEND : 0) | (status.flags & HOST_NONBLOCK ? O_NONBLOCK : 0) |
           (status.flags & HOST_SYNC ? O_SYNC : 0) | (status.flags & HOST_DSYNC ? O_DSYNC : 0);
}

/* No SIGIO is ever sent, so O_ASYNC is refused. */
long __linux_set_flags(int fd, int flags) {
    if (flags & O_ASYNC) return __linux_check_descriptor(fd) ?: -EINVAL;
    return __ll2js_convert_error(__wasi_fd_fdstat_set_flags(fd, to_host_fdflags(flags)));
}

long __linux_set_nonblocking(int fd, int is_nonblocking) {
    long flags = __linux_get_flags(fd);
    return flags < 0 ? flags : __linux_set_flags(fd, is_nonblocking ? flags | O_NONBLOCK : flags & ~O_NONBLOCK);
}

long __linux_get_available(int fd, int *byte_count) {
    return __ll2js_convert_error(__ll2js_fd_available(fd, byte_count));
}

long __linux_control_terminal(int fd, int request, void *argument) {
    return __ll2js_convert_error(__ll2js_fd_control_terminal(fd, request, argument));
}

long __linux_fadvise(int fd, long long length, int advice) {
    if (length < 0 || (u32)advice > POSIX_FADV_NOREUSE) return -EINVAL;
    return __ll2js_convert_error(__wasi_fd_advise(fd, 0, length, advice));
}

long __linux_ftruncate(int fd, long long size) {
    return size < 0 ? -EINVAL : __ll2js_convert_error(__wasi_fd_filestat_set_size(fd, size));
}

long __linux_fallocate(int fd, int mode, long long offset, long long length) {
    return __ll2js_convert_error(__ll2js_fd_allocate(fd, mode, offset, length));
}
