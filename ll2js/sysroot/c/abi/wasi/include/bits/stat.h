/* wasi-libc's layout. */
struct stat {
    dev_t st_dev;
    ino_t st_ino;
    unsigned long long st_nlink;
    mode_t st_mode;
    uid_t st_uid;
    gid_t st_gid;
    dev_t st_rdev;
    off_t st_size;
    blksize_t st_blksize;
    blkcnt_t st_blocks;
    struct timespec st_atim, st_mtim, st_ctim;
    long long __reserved[3];
};
