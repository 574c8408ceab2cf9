/* Record locks and flock. */
#include "files.h"

#include <sys/file.h>

enum { GETLK = 5, GETLK64 = 12, RETRY_MILLISECONDS = 2 };

#ifdef LL2JS_THREADS
#define MUST_RETRY 1
#define __ll2js_sleep __ll2js_block
void __ll2js_block(double milliseconds);
#else
#define MUST_RETRY (__ll2js_limit_wait(INFINITY) < INFINITY)
#endif

/* A wait in the host cannot be interrupted, so a program with signal handlers or threads retries instead. */
static long request_lock(int fd, int kind, int action, struct host_lock *lock) {
    int is_polling = action == HOST_LOCK_WAIT && MUST_RETRY;
    for (;;) {
        long result = __ll2js_convert_error(__ll2js_fd_lock(fd, kind, is_polling ? HOST_LOCK_SET : action, lock));
        if (is_polling && (result == -EAGAIN || result == -EACCES)) __ll2js_sleep(RETRY_MILLISECONDS);
        else if (result != -EINTR) return result;
        if ((result = __ll2js_check_signals(1))) return result;
    }
}

/* Converts the range of `lock` to an absolute start and a length that is not negative. */
static long resolve_range(int fd, const struct flock *lock, struct host_lock *range) {
    u64 base = 0;
    if (lock->l_whence == SEEK_CUR) {
        long result = __ll2js_convert_error(__wasi_fd_seek(fd, 0, SEEK_CUR, &base));
        if (result && result != -ESPIPE) return result;
    } else if (lock->l_whence == SEEK_END) {
        struct host_stat status;
        int host_error = __ll2js_fd_stat(fd, &status);
        if (host_error) return __ll2js_convert_error(host_error);
        base = status.file.size;
    } else if (lock->l_whence != SEEK_SET) {
        return -EINVAL;
    }
    if (__builtin_add_overflow((i64)base, lock->l_start, &range->start)) return -EOVERFLOW;
    if (range->start < 0 || (lock->l_len < 0 && (range->start += lock->l_len) < 0)) return -EINVAL;
    range->length = lock->l_len < 0 ? -lock->l_len : lock->l_len;
    return range->length - 1 > INT64_MAX - range->start ? -EOVERFLOW : 0;
}

static long lock_record(int fd, int kind, int action, struct flock *lock) {
    struct host_lock request = {.type = lock->l_type};
    if ((u32)request.type > (action == HOST_LOCK_GET ? F_WRLCK : F_UNLCK)) return -EINVAL;
    if (kind == HOST_LOCK_PER_DESCRIPTION && lock->l_pid) return -EINVAL;
    long result = resolve_range(fd, lock, &request) ?: request_lock(fd, kind, action, &request);
    if (result || action != HOST_LOCK_GET) return result;
    if (request.type == F_UNLCK) lock->l_type = F_UNLCK;
    else *lock = (struct flock){request.type, SEEK_SET, request.start, request.length, request.pid};
    return 0;
}

#ifdef __i386__
/* Without _FILE_OFFSET_BITS=64, glibc's offsets have 32 bits. */
struct flock32 { short type, whence; long start, length; pid_t pid; };

static long lock_record32(int fd, int action, struct flock32 *lock32) {
    struct flock lock = {lock32->type, lock32->whence, lock32->start, lock32->length, lock32->pid};
    long result = lock_record(fd, HOST_LOCK_PER_PROCESS, action, &lock);
    if (result || action != HOST_LOCK_GET) return result;
    if (lock.l_start != (long)lock.l_start || lock.l_len != (long)lock.l_len) return -EOVERFLOW;
    *lock32 = (struct flock32){lock.l_type, lock.l_whence, lock.l_start, lock.l_len, lock.l_pid};
    return 0;
}
#endif

/* Each group of commands is in the order get, set, wait. */
long __linux_lock_record(int fd, int command, void *lock) {
    if (command >= F_OFD_GETLK) return lock_record(fd, HOST_LOCK_PER_DESCRIPTION, command - F_OFD_GETLK, lock);
#ifdef __i386__
    if (command < GETLK64) return lock_record32(fd, command - GETLK, lock);
#endif
    return lock_record(fd, HOST_LOCK_PER_PROCESS, command - (command < GETLK64 ? GETLK : GETLK64), lock);
}

long __linux_flock(int fd, int operation) {
    struct host_lock request = {0};
    switch (operation & ~LOCK_NB) {
    case LOCK_SH: request.type = F_RDLCK; break;
    case LOCK_EX: request.type = F_WRLCK; break;
    case LOCK_UN: request.type = F_UNLCK; break;
    default: return -EINVAL;
    }
    return request_lock(fd, HOST_LOCK_WHOLE_FILE, operation & LOCK_NB ? HOST_LOCK_SET : HOST_LOCK_WAIT, &request);
}
