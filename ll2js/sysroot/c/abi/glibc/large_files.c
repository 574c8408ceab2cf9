/* The names that _FILE_OFFSET_BITS=64 selects. musl's offsets always have 64 bits. */
#define _GNU_SOURCE

#include <dirent.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>

#define LAST_ARGUMENT(type, previous) \
    va_list list;                     \
    va_start(list, previous);         \
    type last = va_arg(list, type);   \
    va_end(list)

int open64(const char *path, int flags, ...) {
    LAST_ARGUMENT(int, flags);
    return open(path, flags, last);
}

int openat64(int directory, const char *path, int flags, ...) {
    LAST_ARGUMENT(int, flags);
    return openat(directory, path, flags, last);
}

int fcntl64(int fd, int command, ...) {
    LAST_ARGUMENT(long, command);
    return fcntl(fd, command, last);
}

int creat64(const char *path, mode_t mode) { return creat(path, mode); }
off_t lseek64(int fd, off_t offset, int whence) { return lseek(fd, offset, whence); }
ssize_t pread64(int fd, void *destination, size_t size, off_t offset) { return pread(fd, destination, size, offset); }
ssize_t pwrite64(int fd, const void *source, size_t size, off_t offset) { return pwrite(fd, source, size, offset); }
ssize_t preadv64(int fd, const struct iovec *destination, int count, off_t offset) {
    return preadv(fd, destination, count, offset);
}
ssize_t pwritev64(int fd, const struct iovec *source, int count, off_t offset) {
    return pwritev(fd, source, count, offset);
}
int ftruncate64(int fd, off_t size) { return ftruncate(fd, size); }
int truncate64(const char *path, off_t size) { return truncate(path, size); }
int posix_fallocate64(int fd, off_t offset, off_t size) { return posix_fallocate(fd, offset, size); }
int posix_fadvise64(int fd, off_t offset, off_t size, int advice) { return posix_fadvise(fd, offset, size, advice); }
int mkstemp64(char *name) { return mkstemp(name); }
int mkostemp64(char *name, int flags) { return mkostemp(name, flags); }
int getrlimit64(int resource, struct rlimit *limit) { return getrlimit(resource, limit); }
int setrlimit64(int resource, const struct rlimit *limit) { return setrlimit(resource, limit); }
int statvfs64(const char *path, struct statvfs *result) { return statvfs(path, result); }
int fstatvfs64(int fd, struct statvfs *result) { return fstatvfs(fd, result); }
int statfs64(const char *path, struct statfs *result) { return statfs(path, result); }
int fstatfs64(int fd, struct statfs *result) { return fstatfs(fd, result); }
int lockf64(int fd, int operation, off_t size) { return lockf(fd, operation, size); }
int fallocate64(int fd, int mode, off_t offset, off_t size) { return fallocate(fd, mode, offset, size); }
struct dirent *readdir64(DIR *directory) { return readdir(directory); }
int alphasort64(const struct dirent **a, const struct dirent **b) { return alphasort(a, b); }

int scandir64(const char *path, struct dirent ***result, int (*filter)(const struct dirent *),
              int (*compare)(const struct dirent **, const struct dirent **)) {
    return scandir(path, result, filter, compare);
}

FILE *fopen64(const char *path, const char *mode) { return fopen(path, mode); }
FILE *freopen64(const char *path, const char *mode, FILE *f) { return freopen(path, mode, f); }
FILE *tmpfile64(void) { return tmpfile(); }
int fseeko64(FILE *f, off_t offset, int whence) { return fseeko(f, offset, whence); }
off_t ftello64(FILE *f) { return ftello(f); }
int fgetpos64(FILE *f, fpos_t *position) { return fgetpos(f, position); }
int fsetpos64(FILE *f, const fpos_t *position) { return fsetpos(f, position); }
