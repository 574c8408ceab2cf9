/* The file functions whose constants or structs differ in wasi-libc. */
#include "linux/linux.h"

#include <dirent.h>
#include <stdarg.h>
#include <sys/stat.h>

#undef fcntl
#undef fstatat
#undef futimens
#undef linkat
#undef open
#undef openat
#undef readdir
#undef unlinkat
#undef utimensat

enum { WASI_READ = 0x4000000, WASI_WRITE = 0x10000000, WASI_NOFOLLOW = 0x1000000, OFLAGS_SHIFT = 12 };
enum {
    WASI_AT_SYMLINK_NOFOLLOW = 1,
    WASI_AT_SYMLINK_FOLLOW = 2,
    WASI_AT_REMOVEDIR = 4,
    TIME_NOW = -1,
    TIME_OMITTED = -2
};

static int convert_at_flags(int flags) {
    return (flags & WASI_AT_SYMLINK_NOFOLLOW ? AT_SYMLINK_NOFOLLOW : 0) |
           (flags & WASI_AT_SYMLINK_FOLLOW ? AT_SYMLINK_FOLLOW : 0) | (flags & WASI_AT_REMOVEDIR ? AT_REMOVEDIR : 0);
}

static int convert_open_flags(int flags) {
    int oflags = flags >> OFLAGS_SHIFT;
    return (!(flags & WASI_WRITE) ? O_RDONLY : flags & WASI_READ ? O_RDWR : O_WRONLY) |
           (flags & HOST_APPEND ? O_APPEND : 0) | (flags & HOST_NONBLOCK ? O_NONBLOCK : 0) |
           (flags & HOST_SYNC ? O_SYNC : 0) | (flags & HOST_DSYNC ? O_DSYNC : 0) |
           (flags & WASI_NOFOLLOW ? O_NOFOLLOW : 0) | (oflags & HOST_CREATE ? O_CREAT : 0) |
           (oflags & HOST_ONLY_DIRECTORY ? O_DIRECTORY : 0) | (oflags & HOST_EXCLUSIVE ? O_EXCL : 0) |
           (oflags & HOST_TRUNCATE ? O_TRUNC : 0);
}

#define LAST_ARGUMENT(previous)   \
    va_list list;                 \
    va_start(list, previous);     \
    int last = va_arg(list, int); \
    va_end(list)

int open(const char *path, int flags, ...) {
    LAST_ARGUMENT(flags);
    return __musl_open(path, convert_open_flags(flags), last);
}

int openat(int directory, const char *path, int flags, ...) {
    LAST_ARGUMENT(flags);
    return __musl_openat(directory, path, convert_open_flags(flags), last);
}

int fcntl(int fd, int command, ...) {
    LAST_ARGUMENT(command);
    int result = __musl_fcntl(fd, command, command == F_SETFL ? convert_open_flags(last) : last);
    if (command != F_GETFL || result < 0) return result;
    return (result & O_WRONLY ? 0 : WASI_READ) | (result & (O_WRONLY | O_RDWR) ? WASI_WRITE : 0) |
           (result & O_APPEND ? HOST_APPEND : 0) | (result & O_NONBLOCK ? HOST_NONBLOCK : 0);
}

int fstatat(int directory, const char *path, struct stat *result, int flags) {
    return __musl_fstatat(directory, path, result, convert_at_flags(flags));
}

int linkat(int directory, const char *path, int new_directory, const char *new_path, int flags) {
    return __musl_linkat(directory, path, new_directory, new_path, convert_at_flags(flags));
}

int unlinkat(int directory, const char *path, int flags) {
    return __musl_unlinkat(directory, path, convert_at_flags(flags));
}

int utimensat(int directory, const char *path, const struct timespec *times, int flags) {
    struct timespec musl_times[2];
    for (int i = 0; times && i < 2; i++) {
        long nanoseconds = times[i].tv_nsec;
        musl_times[i].tv_sec = times[i].tv_sec;
        musl_times[i].tv_nsec = nanoseconds == TIME_NOW       ? UTIME_NOW
                                : nanoseconds == TIME_OMITTED ? UTIME_OMIT
                                                              : nanoseconds;
    }
    return __musl_utimensat(directory, path, times ? musl_times : 0, convert_at_flags(flags));
}

int futimens(int fd, const struct timespec *times) { return utimensat(fd, 0, times, 0); }

/* The entry is converted in place, in the stream's own buffer. */
void *readdir(DIR *directory) {
    static const unsigned char types[] = {[DT_BLK] = HOST_BLOCK, [DT_CHR] = HOST_CHARACTER, [DT_DIR] = HOST_DIRECTORY,
                                          [DT_REG] = HOST_FILE, [DT_LNK] = HOST_LINK, [DT_SOCK] = HOST_STREAM};
    struct dirent *entry = __musl_readdir(directory);
    if (!entry) return 0;
    char *type = (char *)entry + sizeof entry->d_ino;
    *type = types[entry->d_type];
    memmove(type + 1, entry->d_name, strlen(entry->d_name) + 1);
    return entry;
}
