/* Without _FILE_OFFSET_BITS=64, glibc's offsets and inode numbers have 32 bits here. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The plain names are macros for musl's functions, so these wrappers are named by asm labels. */
#define DEFINE(result, name, ...)                       \
    result offset32_##name(__VA_ARGS__) __asm__(#name); \
    result offset32_##name(__VA_ARGS__)

static long truncate_offset(off_t offset) { return offset == (long)offset ? offset : (errno = EOVERFLOW, -1); }

DEFINE(long, lseek, int fd, long offset, int whence) { return truncate_offset(lseek(fd, offset, whence)); }
DEFINE(long, ftello, FILE *f) { return ftell(f); }
DEFINE(int, fseeko, FILE *f, long offset, int whence) { return fseek(f, offset, whence); }
DEFINE(int, ftruncate, int fd, long size) { return ftruncate(fd, size); }
DEFINE(int, truncate, const char *path, long size) { return truncate(path, size); }
DEFINE(int, posix_fallocate, int fd, long offset, long size) { return posix_fallocate(fd, offset, size); }
DEFINE(int, fallocate, int fd, int mode, long offset, long size) { return fallocate(fd, mode, offset, size); }
DEFINE(int, lockf, int fd, int operation, long size) { return lockf(fd, operation, size); }
DEFINE(long, pread, int fd, void *destination, size_t size, long offset) {
    return pread(fd, destination, size, offset);
}
DEFINE(long, pwrite, int fd, const void *source, size_t size, long offset) { return pwrite(fd, source, size, offset); }

struct stat32 {
    dev_t device;
    unsigned padding, inode, mode, links, uid, gid;
    dev_t special_device;
    unsigned padding2;
    long size, block_size, blocks;
    struct timespec times[3];
    long unused[2];
};

static int convert_stat(int has_failed, const struct stat *source, struct stat32 *destination) {
    if (has_failed || truncate_offset(source->st_size) < 0) return -1;
    *destination = (struct stat32){source->st_dev,
                                   0,
                                   source->st_ino,
                                   source->st_mode,
                                   source->st_nlink,
                                   source->st_uid,
                                   source->st_gid,
                                   source->st_rdev,
                                   0,
                                   source->st_size,
                                   source->st_blksize,
                                   source->st_blocks,
                                   {source->st_atim, source->st_mtim, source->st_ctim},
                                   {0}};
    return 0;
}

DEFINE(int, fstatat, int directory, const char *path, struct stat32 *result, int flags) {
    struct stat status;
    return convert_stat(fstatat(directory, path, &status, flags), &status, result);
}

DEFINE(int, fstat, int fd, struct stat32 *result) {
    struct stat status;
    return convert_stat(fstat(fd, &status), &status, result);
}

DEFINE(int, stat, const char *path, struct stat32 *result) { return offset32_fstatat(AT_FDCWD, path, result, 0); }

DEFINE(int, lstat, const char *path, struct stat32 *result) {
    return offset32_fstatat(AT_FDCWD, path, result, AT_SYMLINK_NOFOLLOW);
}

/* The 32-bit entry overlays the 64-bit one, so that their lengths, types and names coincide. */
DEFINE(void *, readdir, DIR *directory) {
    struct dirent *entry = readdir(directory);
    if (!entry) return 0;
    unsigned numbers[2] = {entry->d_ino, entry->d_off};
    return memcpy(&entry->d_off, numbers, sizeof numbers);
}
