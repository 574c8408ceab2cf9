/* System calls that take a path. */
#include "files.h"

#include <sys/stat.h>

#define LOOKUP(flags) ((flags) & AT_SYMLINK_NOFOLLOW ? 0 : HOST_FOLLOW)

long __linux_openat(int directory, const char *path, int flags, int mode) {
    if (flags & O_PATH) flags &= O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    int fd, access = flags & (O_RDONLY | O_WRONLY | O_RDWR), is_unnamed = (flags & O_TMPFILE) == O_TMPFILE;
    if (is_unnamed && access == O_RDONLY) return -EINVAL;
    int rights = access == O_RDWR ? HOST_READ | HOST_WRITE : access == O_WRONLY ? HOST_WRITE : HOST_READ;
    if (flags & O_PATH) rights = 0;
    int oflags = (flags & O_CREAT ? HOST_CREATE : 0) | (flags & O_DIRECTORY ? HOST_ONLY_DIRECTORY : 0) |
                 (flags & O_EXCL ? HOST_EXCLUSIVE : 0) | (flags & O_TRUNC ? HOST_TRUNCATE : 0) |
                 (is_unnamed ? HOST_UNNAMED : 0) | (flags & O_PATH ? HOST_PATH_ONLY : 0) |
                 (flags & O_CLOEXEC ? HOST_CLOSE_ON_EXEC : 0);
    int lookup = flags & O_NOFOLLOW ? 0 : HOST_FOLLOW;
    int host_error =
        __ll2js_path_open(PATH(directory, path), lookup, oflags, rights, to_host_fdflags(flags), mode, &fd);
    return __ll2js_convert_error(host_error) ?: fd;
}

long __linux_mkdirat(int directory, const char *path, int mode) {
    return __ll2js_convert_error(__ll2js_path_mkdir(PATH(directory, path), mode));
}

long __linux_unlink(int directory, const char *path) {
    return __ll2js_convert_error(__wasi_path_unlink_file(PATH(directory, path)));
}

long __linux_rmdir(int directory, const char *path) {
    return __ll2js_convert_error(__wasi_path_remove_directory(PATH(directory, path)));
}

long __linux_truncate(const char *path, long long size) {
    return __ll2js_convert_error(__ll2js_path_truncate(PATH(AT_FDCWD, path), size));
}

long __linux_renameat(int directory, const char *path, int new_directory, const char *new_path) {
    return __ll2js_convert_error(__wasi_path_rename(PATH(directory, path), PATH(new_directory, new_path)));
}

long __linux_linkat(int directory, const char *path, int new_directory, const char *new_path, int flags) {
    if (flags & ~(AT_SYMLINK_FOLLOW | AT_EMPTY_PATH)) return -EINVAL;
    int lookup = flags & AT_SYMLINK_FOLLOW ? HOST_FOLLOW : 0;
    int host_error = __wasi_path_link(DIRECTORY(directory), lookup, path, strlen(path), PATH(new_directory, new_path));
    return __ll2js_convert_error(host_error);
}

long __linux_symlinkat(const char *target, int directory, const char *path) {
    return __ll2js_convert_error(__wasi_path_symlink(target, strlen(target), PATH(directory, path)));
}

long __linux_readlinkat(int directory, const char *path, char *buffer, unsigned long size) {
    u32 byte_count;
    if (!size) return -EINVAL;
    return __ll2js_convert_error(__wasi_path_readlink(PATH(directory, path), buffer, clamp_size(size), &byte_count))
               ?: (long)byte_count;
}

long __linux_faccessat(int directory, const char *path, int mode, int flags) {
    if (mode & ~(R_OK | W_OK | X_OK) || flags & ~(AT_EACCESS | AT_SYMLINK_NOFOLLOW)) return -EINVAL;
    return __ll2js_convert_error(__ll2js_path_access(PATH(directory, path), LOOKUP(flags), mode));
}

long __linux_fchmodat(int directory, const char *path, int mode, int flags) {
    if (flags & ~AT_SYMLINK_NOFOLLOW) return -EINVAL;
    return __ll2js_convert_error(__ll2js_path_chmod(PATH(directory, path), LOOKUP(flags), mode));
}

long __linux_fchownat(int directory, const char *path, int uid, int gid, int flags) {
    if (flags & ~(AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH)) return -EINVAL;
    if (flags & AT_EMPTY_PATH && !*path) return __linux_fchown(directory, uid, gid);
    return __ll2js_convert_error(__ll2js_path_chown(PATH(directory, path), LOOKUP(flags), uid, gid));
}

long __linux_chdir(const char *path) { return __ll2js_convert_error(__ll2js_chdir(path, strlen(path))); }

long __linux_getcwd(char *buffer, unsigned long size) {
    return __ll2js_convert_error(__ll2js_getcwd(buffer, clamp_size(size))) ?: (long)strlen(buffer) + 1;
}

long __linux_utimensat(int directory, const char *path, const void *time_pair, int flags) {
    const struct timespec *times = time_pair;
    struct host_time values[2];
    if (flags & ~AT_SYMLINK_NOFOLLOW) return -EINVAL;
    for (int i = 0; i < 2; i++) {
        long nanoseconds = times ? times[i].tv_nsec : UTIME_NOW;
        int is_special = nanoseconds == UTIME_NOW || nanoseconds == UTIME_OMIT;
        if (!is_special && (unsigned long)nanoseconds >= NANOSECONDS_PER_SECOND) return -EINVAL;
        values[i] = (struct host_time){is_special ? 0 : times[i].tv_sec, nanoseconds};
    }
    if (!path) return __ll2js_convert_error(__ll2js_fd_set_times(directory, values));
    return __ll2js_convert_error(__ll2js_path_set_times(PATH(directory, path), LOOKUP(flags), values));
}
