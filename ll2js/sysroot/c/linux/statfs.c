/* Fill the target's own struct statfs, from which musl derives struct statvfs. */
#include "linux.h"

#include <limits.h>
#include <sys/statfs.h>

static long convert_statfs(int host_error, const struct host_statfs *source, struct statfs *destination) {
    if (host_error) return __ll2js_convert_error(host_error);
    *destination = (struct statfs){
        .f_type = source->type,
        .f_bsize = source->block_size,
        .f_frsize = source->fragment_size ?: source->block_size,
        .f_blocks = source->block_count,
        .f_bfree = source->free_blocks,
        .f_bavail = source->available_blocks,
        .f_files = source->inode_count,
        .f_ffree = source->free_inodes,
        .f_namelen = NAME_MAX,
        .f_flags = source->is_read_only ? ST_RDONLY : 0,
    };
    return 0;
}

long __linux_statfs(const char *path, void *result) {
    struct host_statfs status;
    return convert_statfs(__ll2js_path_statfs(PATH(AT_FDCWD, path), &status), &status, result);
}

long __linux_fstatfs(int fd, void *result) {
    struct host_statfs status;
    return convert_statfs(__ll2js_fd_statfs(fd, &status), &status, result);
}
