#include <sys/stat.h>

int stat64(const char *path, struct stat *result) { return stat(path, result); }
int lstat64(const char *path, struct stat *result) { return lstat(path, result); }
int fstat64(int fd, struct stat *result) { return fstat(fd, result); }

int fstatat64(int directory, const char *path, struct stat *result, int flags) {
    return fstatat(directory, path, result, flags);
}

/* The symbols that glibc's headers called until version 2.33. */
int __xstat64([[maybe_unused]] int version, const char *path, struct stat *result) { return stat(path, result); }
int __lxstat64([[maybe_unused]] int version, const char *path, struct stat *result) { return lstat(path, result); }
int __fxstat64([[maybe_unused]] int version, int fd, struct stat *result) { return fstat(fd, result); }
