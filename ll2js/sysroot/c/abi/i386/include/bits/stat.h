/* glibc's struct stat64. */
struct stat {
    dev_t st_dev;
    unsigned __padding, __short_inode;
    mode_t st_mode;
    nlink_t st_nlink;
    uid_t st_uid;
    gid_t st_gid;
    dev_t st_rdev;
    unsigned __padding2;
    off_t st_size;
    blksize_t st_blksize;
    blkcnt_t st_blocks;
    struct timespec st_atim, st_mtim, st_ctim;
    ino_t st_ino;
};
