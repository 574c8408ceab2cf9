/* The system calls on files and descriptors. Included by syscall_arch.h. */
long __linux_read(int, void *, unsigned long), __linux_write(int, const void *, unsigned long);
long __linux_pread(int, void *, unsigned long, long long), __linux_pwrite(int, const void *, unsigned long, long long);
long __linux_transfer_vectors(int, const void *, int, long long, int);
long __linux_close(int), __linux_dup(int, int, int), __linux_pipe(int *, int), __linux_sync(int),
    __linux_check_descriptor(int);
long __linux_get_flags(int), __linux_set_flags(int, int), __linux_close_on_exec(int, int);
long __linux_lock_record(int, int, void *), __linux_flock(int, int), __linux_fadvise(int, long long, int);
long __linux_control_terminal(int, int, void *), __linux_get_available(int, int *), __linux_set_nonblocking(int, int);
long __linux_dup_close_on_exec(int, int, int), __linux_statfs(const char *, void *), __linux_fstatfs(int, void *);
long __linux_ftruncate(int, long long), __linux_fallocate(int, int, long long, long long);
long __linux_fchmod(int, int), __linux_fchown(int, int, int), __linux_fchdir(int);
long __linux_openat(int, const char *, int, int), __linux_mkdirat(int, const char *, int);
long __linux_unlink(int, const char *), __linux_rmdir(int, const char *), __linux_truncate(const char *, long long);
long __linux_renameat(int, const char *, int, const char *), __linux_linkat(int, const char *, int, const char *, int);
long __linux_symlinkat(const char *, int, const char *), __linux_readlinkat(int, const char *, char *, unsigned long);
long __linux_faccessat(int, const char *, int, int), __linux_utimensat(int, const char *, const void *, int);
long __linux_fchmodat(int, const char *, int, int), __linux_fchownat(int, const char *, int, int, int);
long __linux_chdir(const char *), __linux_getcwd(char *, unsigned long);
int __ll2js_umask(int), __ll2js_sync(void);

SYSCALL_INLINE __linux_fcntl(int fd, int command, long argument) {
    enum { DUPFD, GETFD, SETFD, GETFL, SETFL, GETLK, GETLK64 = 12, OFD_GETLK = 36, DUPFD_CLOEXEC = 1030 };
    switch (command) {
    case DUPFD: return __linux_dup(fd, argument, 0);
    case DUPFD_CLOEXEC: return __linux_dup_close_on_exec(fd, argument, 0);
    case GETFD: return __linux_close_on_exec(fd, -1);
    case SETFD: return __linux_close_on_exec(fd, argument & 1);
    case GETFL: return __linux_get_flags(fd);
    case SETFL: return __linux_set_flags(fd, argument);
    case GETLK ... GETLK + 2: case GETLK64 ... GETLK64 + 2: case OFD_GETLK ... OFD_GETLK + 2:
        return __linux_lock_record(fd, command, POINTER(argument));
    default: return __linux_check_descriptor(fd) ?: -EINVAL;
    }
}

SYSCALL_INLINE __linux_ioctl(int fd, int request, int *argument) {
    enum { BYTES_AVAILABLE = 0x541b, SET_NONBLOCKING = 0x5421, CLEAR_CLOEXEC = 0x5450, SET_CLOEXEC };
    switch (request) {
    case BYTES_AVAILABLE: return __linux_get_available(fd, argument);
    case SET_NONBLOCKING: return __linux_set_nonblocking(fd, *argument);
    case CLEAR_CLOEXEC: case SET_CLOEXEC: return __linux_close_on_exec(fd, request == SET_CLOEXEC);
    default: return __linux_control_terminal(fd, request, argument);
    }
}

SYSCALL_INLINE __linux_transfer_vectors_at(int fd, const void *vectors, int count, long long offset, int is_write) {
    return offset < 0 ? -EINVAL : __linux_transfer_vectors(fd, vectors, count, offset, is_write);
}

SYSCALL_INLINE __linux_dispatch_file_syscall(syscall_arg_t number, syscall_arg_t a, syscall_arg_t b, syscall_arg_t c,
                                    syscall_arg_t d, syscall_arg_t e, syscall_arg_t f) {
    enum { REMOVE_DIRECTORY = 0x200, CLOEXEC = 02000000 };
    switch (number) {
    case SYS_read: return __linux_read(a, POINTER(b), c);
    case SYS_write: return __linux_write(a, POINTER(b), c);
    case SYS_pread64: return __linux_pread(a, POINTER(b), c, d);
    case SYS_pwrite64: return __linux_pwrite(a, POINTER(b), c, d);
    case SYS_readv: return __linux_transfer_vectors(a, POINTER(b), c, -1, 0);
    case SYS_writev: return __linux_transfer_vectors(a, POINTER(b), c, -1, 1);
    case SYS_preadv: return __linux_transfer_vectors_at(a, POINTER(b), c, (unsigned)d | e << 32, 0);
    case SYS_pwritev: return __linux_transfer_vectors_at(a, POINTER(b), c, (unsigned)d | e << 32, 1);
    case SYS_close: return __linux_close(a);
    case SYS_dup: return __linux_dup(a, 0, 0);
    case SYS_dup3:
        if (a == b || c & ~CLOEXEC) return -EINVAL;
        return c ? __linux_dup_close_on_exec(a, b, 1) : __linux_dup(a, b, 1);
    case SYS_pipe2: return __linux_pipe(POINTER(a), b);
    case SYS_fsync: case SYS_fdatasync: return __linux_sync(a);
    case SYS_flock: return __linux_flock(a, b);
    case SYS_fadvise64: return __linux_fadvise(a, c, d);
    case SYS_statfs: return __linux_statfs(POINTER(a), POINTER(b));
    case SYS_fstatfs: return __linux_fstatfs(a, POINTER(b));
    case SYS_fcntl: return __linux_fcntl(a, b, c);
    case SYS_ioctl: return __linux_ioctl(a, b, POINTER(c));
    case SYS_ftruncate: return __linux_ftruncate(a, b);
    case SYS_fallocate: return __linux_fallocate(a, b, c, d);
    case SYS_fchmod: return __linux_fchmod(a, b);
    case SYS_fchown: return __linux_fchown(a, b, c);
    case SYS_fchdir: return __linux_fchdir(a);
    case SYS_openat: return __linux_openat(a, POINTER(b), c, d);
    case SYS_mkdirat: return __linux_mkdirat(a, POINTER(b), c);
    case SYS_unlinkat:
        if (c & ~REMOVE_DIRECTORY) return -EINVAL;
        return c & REMOVE_DIRECTORY ? __linux_rmdir(a, POINTER(b)) : __linux_unlink(a, POINTER(b));
    case SYS_truncate: return __linux_truncate(POINTER(a), b);
    case SYS_renameat: return __linux_renameat(a, POINTER(b), c, POINTER(d));
    case SYS_linkat: return __linux_linkat(a, POINTER(b), c, POINTER(d), e);
    case SYS_symlinkat: return __linux_symlinkat(POINTER(a), b, POINTER(c));
    case SYS_readlinkat: return __linux_readlinkat(a, POINTER(b), POINTER(c), d);
    case SYS_faccessat: return __linux_faccessat(a, POINTER(b), c, 0);
    case SYS_faccessat2: return __linux_faccessat(a, POINTER(b), c, d);
    case SYS_utimensat: return __linux_utimensat(a, POINTER(b), POINTER(c), d);
    case SYS_fchmodat: return __linux_fchmodat(a, POINTER(b), c, 0);
    case SYS_fchmodat2: return __linux_fchmodat(a, POINTER(b), c, d);
    case SYS_fchownat: return __linux_fchownat(a, POINTER(b), c, d, e);
    case SYS_chdir: return __linux_chdir(POINTER(a));
    case SYS_getcwd: return __linux_getcwd(POINTER(a), b);
    case SYS_umask: return __ll2js_umask(a);
    case SYS_sync: return __ll2js_sync(), 0;
    default: return -ENOSYS;
    }
}
