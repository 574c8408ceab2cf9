/* The operating system as C sees it. The JavaScript runtime implements every function declared here.
 *
 * `__wasi_NAME` is the raw import NAME of WASI preview 1, with its numbers and wasm32 layouts on every
 * triple. `__ll2js_NAME` adds what WASI lacks. Unless its comment says otherwise, a call returns 0 or a WASI errno.
 *
 * Paths are bytes with a length. They may be absolute, and the descriptor HOST_CWD is the working directory.
 */
#ifndef LL2JS_HOST_H
#define LL2JS_HOST_H

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64 __attribute__((aligned(8)));
typedef long long i64;

#define HOST_CWD (-100)
#define HOST_PATH int directory, const char *path, u32 length
#define HOST_NEW_PATH int new_directory, const char *new_path, u32 new_length

enum { HOST_UNKNOWN, HOST_BLOCK, HOST_CHARACTER, HOST_DIRECTORY, HOST_FILE, HOST_DGRAM, HOST_STREAM, HOST_LINK };
enum { HOST_CREATE = 1, HOST_ONLY_DIRECTORY = 2, HOST_EXCLUSIVE = 4, HOST_TRUNCATE = 8 };  /* oflags */
enum { HOST_UNNAMED = 16, HOST_PATH_ONLY = 32, HOST_CLOSE_ON_EXEC = 64 };         /* oflags beyond WASI's */
enum { HOST_APPEND = 1, HOST_DSYNC = 2, HOST_NONBLOCK = 4, HOST_SYNC = 16 };               /* fdflags */
enum { HOST_READ = 2, HOST_WRITE = 64 };                        /* rights; the others are ignored */
enum { HOST_FOLLOW = 1 };                                                                  /* lookup */
enum { HOST_LOCK_PER_PROCESS, HOST_LOCK_PER_DESCRIPTION, HOST_LOCK_WHOLE_FILE };           /* kinds of lock */
enum { HOST_LOCK_GET, HOST_LOCK_SET, HOST_LOCK_WAIT };                                     /* lock actions */

struct host_iovec { u32 base, length; };
struct host_fdstat { u8 type; u16 flags; u64 rights, inherited_rights; };                         /* 24 bytes */
struct host_dirent { u64 next, inode; u32 length; u8 type; };            /* 24 bytes, then the name */
struct host_filestat { u64 device, inode; u8 type; u64 links, size, atime, mtime, ctime; }; /* 64 bytes, ns */
/* When a time is set, `nanoseconds` may be Linux's UTIME_NOW or UTIME_OMIT. */
struct host_time { i64 seconds, nanoseconds; };
/* `mode` is a whole Linux st_mode, with its S_IFMT bits. The times in `file` are not set. */
struct host_stat {
    struct host_filestat file;
    u64 mode, uid, gid, special_device, block_size, block_count;
    struct host_time atime, mtime, ctime;
};
struct host_statfs {
    u64 type, block_size, fragment_size, block_count, free_blocks, available_blocks, inode_count, free_inodes;
    u64 is_read_only;
};
/* `type` is Linux's F_RDLCK, F_WRLCK or F_UNLCK. A `length` of 0 has no end. */
struct host_lock { i64 start, length; int type, pid; };

/* Process */
int __wasi_args_sizes_get(u32 *count, u32 *bytes);
int __wasi_args_get(u32 *addresses, char *strings);
int __wasi_environ_sizes_get(u32 *count, u32 *bytes);
int __wasi_environ_get(u32 *addresses, char *strings);
_Noreturn void __wasi_proc_exit(int status);
int __wasi_random_get(void *buffer, u32 length);
/* Clocks: 0 real time, 1 monotonic, 2 and 3 processor time. In nanoseconds. */
int __wasi_clock_time_get(int clock, u64 precision, u64 *time);
int __wasi_clock_res_get(int clock, u64 *resolution);

/* Ends the program as an unhandled Linux signal does: status 128 + signal, so 134 for abort(). */
_Noreturn void __ll2js_kill(int signal);
/* Moves the end of the heap up by `bytes` (a multiple of 16, below 2^31, perhaps 0) and returns the old end,
 * which is 16-aligned. New memory is zero. Returns 0 if the heap cannot grow. The heap never shrinks. */
u32 __ll2js_sbrk(u32 bytes);
/* Blocks the thread. */
void __ll2js_sleep(double milliseconds);
/* Returns the process's: 0 pid, 1 parent's pid, 2 uid, 3 gid. */
int __ll2js_identity(int which);

/* Descriptors. New ones take the lowest free number. */
int __wasi_fd_read(int fd, const struct host_iovec *vectors, u32 count, u32 *byte_count);
int __wasi_fd_write(int fd, const struct host_iovec *vectors, u32 count, u32 *byte_count);
int __wasi_fd_pread(int fd, const struct host_iovec *vectors, u32 count, u64 offset, u32 *byte_count);
int __wasi_fd_pwrite(int fd, const struct host_iovec *vectors, u32 count, u64 offset, u32 *byte_count);
int __wasi_fd_seek(int fd, i64 offset, int whence, u64 *position); /* 0 set, 1 current, 2 end; ESPIPE on pipes */
int __wasi_fd_close(int fd);
int __wasi_fd_sync(int fd);
int __wasi_fd_fdstat_get(int fd, struct host_fdstat *status);
int __wasi_fd_fdstat_set_flags(int fd, int fdflags);
int __wasi_fd_filestat_set_size(int fd, u64 size);
int __wasi_fd_advise(int fd, u64 offset, u64 length, int advice);
/* Lists "." and ".." too. The last entry is truncated if the buffer is full. Cookie 0 restarts the listing. */
int __wasi_fd_readdir(int fd, void *buffer, u32 length, u64 cookie, u32 *byte_count);

/* Returns 1 for a terminal, else 0. */
int __ll2js_isatty(int fd);
/* Returns 1 if stdout should be flushed at each newline: on a terminal, and where JavaScript prints too. */
int __ll2js_is_line_buffered(int fd);
/* Sets the soft RLIMIT_NOFILE unless `limit` is negative, and returns it. */
int __ll2js_descriptor_limit(int limit);
/* Sets FD_CLOEXEC unless `value` is negative, and stores it in `result`. */
int __ll2js_fd_close_on_exec(int fd, int value, int *result);
int __ll2js_fd_allocate(int fd, int linux_mode, i64 offset, i64 length);
int __ll2js_fd_available(int fd, int *byte_count);
/* Linux's TCGETS, TCSETS, TCSETSW, TCSETSF and TIOCGWINSZ. */
int __ll2js_fd_control_terminal(int fd, int request, void *argument);
int __ll2js_fd_lock(int fd, int kind, int action, struct host_lock *lock);
int __ll2js_fd_set_times(int fd, const struct host_time times[2]);
int __ll2js_fd_statfs(int fd, struct host_statfs *status);
/* Takes Linux's `struct pollfd`. It may find nothing ready before the timeout has passed. EDEADLK means that the
 * timeout is infinite and no descriptor can become ready. */
int __ll2js_poll(void *entries, u32 count, double milliseconds, int *ready_count);
int __ll2js_fd_stat(int fd, struct host_stat *status);
int __ll2js_fd_chmod(int fd, int mode);
int __ll2js_fd_chown(int fd, int uid, int gid); /* -1 leaves one unchanged */
int __ll2js_fd_chdir(int fd);
/* Makes another descriptor for the same open file, sharing its position: `target` itself (closed first)
 * if `is_exact`, else the lowest free number from `target` upwards. */
int __ll2js_fd_dup(int fd, int target, int is_exact, int *result);
/* A pipe within this instance: fds[0] reads, fds[1] writes. Reading an empty one with a writer is EAGAIN. */
int __ll2js_pipe(int fds[2], int fdflags, int close_on_exec);

/* Paths */
int __wasi_path_unlink_file(HOST_PATH);
int __wasi_path_remove_directory(HOST_PATH);
int __wasi_path_rename(HOST_PATH, HOST_NEW_PATH);
int __wasi_path_link(int directory, int lookup, const char *path, u32 length, HOST_NEW_PATH);
int __wasi_path_symlink(const char *target, u32 target_length, HOST_PATH);
int __wasi_path_readlink(HOST_PATH, char *buffer, u32 size, u32 *byte_count);

/* path_open, path_create_directory and path_filestat_get, with modes and owners. The host applies the umask. */
int __ll2js_path_open(HOST_PATH, int lookup, int oflags, int rights, int fdflags, int mode, int *fd);
int __ll2js_path_mkdir(HOST_PATH, int mode);
int __ll2js_path_stat(HOST_PATH, int lookup, struct host_stat *status);
int __ll2js_path_access(HOST_PATH, int lookup, int mode); /* 4 read, 2 write, 1 execute, 0 exists */
int __ll2js_path_chmod(HOST_PATH, int lookup, int mode);
int __ll2js_path_set_times(HOST_PATH, int lookup, const struct host_time times[2]);
int __ll2js_path_truncate(HOST_PATH, i64 size);
int __ll2js_path_statfs(HOST_PATH, struct host_statfs *status);
int __ll2js_path_chown(HOST_PATH, int lookup, int uid, int gid);
int __ll2js_chdir(const char *path, u32 length);
/* Writes the working directory and a NUL, or fails with ERANGE. */
int __ll2js_getcwd(char *buffer, u32 size);
/* Returns the previous mask. */
int __ll2js_umask(int mask);
int __ll2js_sync(void);

#endif
