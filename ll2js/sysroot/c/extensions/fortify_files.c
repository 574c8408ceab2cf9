#include "fortify.h"

#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/select.h>
#include <unistd.h>

char *__fgets_chk(char *destination, size_t capacity, int size, FILE *f) {
    return check_capacity(size, capacity), fgets(destination, size, f);
}
char *__getcwd_chk(char *destination, size_t size, size_t capacity) {
    return check_capacity(size, capacity), getcwd(destination, size);
}
char *__realpath_chk(const char *path, char *destination, size_t capacity) {
    return check_capacity(PATH_MAX, capacity), realpath(path, destination);
}
ssize_t __read_chk(int fd, void *destination, size_t size, size_t capacity) {
    return check_capacity(size, capacity), read(fd, destination, size);
}
long __fdelt_chk(long fd) { return check_capacity(fd, FD_SETSIZE - 1), fd / (8 * sizeof(long)); }

size_t __fread_chk(void *destination, size_t capacity, size_t size, size_t count, FILE *f) {
    return check_capacity(size * count, capacity), fread(destination, size, count, f);
}
weak_alias(__fread_chk, __fread_unlocked_chk);

ssize_t __pread64_chk(int fd, void *destination, size_t size, off_t offset, size_t capacity) {
    return check_capacity(size, capacity), pread(fd, destination, size, offset);
}

ssize_t __pread_chk(int fd, void *destination, size_t size, long offset, size_t capacity) {
    return __pread64_chk(fd, destination, size, offset, capacity);
}

ssize_t __readlink_chk(const char *path, char *destination, size_t size, size_t capacity) {
    return check_capacity(size, capacity), readlink(path, destination, size);
}

int __poll_chk(struct pollfd *entries, nfds_t count, int timeout, size_t capacity) {
    return check_capacity(count * sizeof *entries, capacity), poll(entries, count, timeout);
}

int __open_2(const char *path, int flags) { return open(path, flags); }
int __openat_2(int directory, const char *path, int flags) { return openat(directory, path, flags); }
weak_alias(__open_2, __open64_2);
weak_alias(__openat_2, __openat64_2);
