/* Fill the target's own struct stat. */
#include "linux.h"

#include <sys/stat.h>

static struct timespec from_host_time(struct host_time time) {
    return (struct timespec){.tv_sec = time.seconds, .tv_nsec = time.nanoseconds};
}

static int convert_stat(int host_error, const struct host_stat *source, struct stat *destination) {
    if (host_error) return __syscall_ret(__ll2js_convert_error(host_error));
    if (source->mtime.seconds != (time_t)source->mtime.seconds) return __syscall_ret(-EOVERFLOW);
    *destination = (struct stat){
        .st_dev = source->file.device,
        .st_ino = source->file.inode,
        .st_mode = source->mode,
        .st_nlink = source->file.links,
        .st_uid = source->uid,
        .st_gid = source->gid,
        .st_size = source->file.size,
        .st_rdev = source->special_device,
        .st_blksize = source->block_size,
        .st_blocks = source->block_count,
        .st_atim = from_host_time(source->atime),
        .st_mtim = from_host_time(source->mtime),
        .st_ctim = from_host_time(source->ctime),
    };
    return 0;
}

int __fstat(int fd, struct stat *result) {
    struct host_stat status;
    return convert_stat(__ll2js_fd_stat(fd, &status), &status, result);
}
weak_alias(__fstat, fstat);

int __fstatat(int directory, const char *restrict path, struct stat *restrict result, int flags) {
    struct host_stat status;
    if (flags & ~(AT_SYMLINK_NOFOLLOW | AT_EMPTY_PATH | AT_NO_AUTOMOUNT)) return __syscall_ret(-EINVAL);
    if (flags & AT_EMPTY_PATH && !*path) {
        if (directory != AT_FDCWD) return __fstat(directory, result);
        path = ".";
    }
    int lookup = flags & AT_SYMLINK_NOFOLLOW ? 0 : HOST_FOLLOW;
    return convert_stat(__ll2js_path_stat(PATH(directory, path), lookup, &status), &status, result);
}
weak_alias(__fstatat, fstatat);
