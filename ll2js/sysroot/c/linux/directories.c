/* Directory streams, read one entry at a time. A stream's position is the host's cookie. */
#include "linux.h"

#include <dirent.h>
#include <limits.h>

#include "src/dirent/__dirent.h"

/* As WASI's fd_readdir, but it stores one entry at most. */
int __ll2js_fd_read_entry(int fd, void *entry, u32 size, u32 cookie, u32 *byte_count);

struct dirent *readdir(DIR *directory) {
    static const unsigned char types[] = {DT_UNKNOWN, DT_BLK, DT_CHR, DT_DIR, DT_REG, DT_SOCK, DT_SOCK, DT_LNK};
    struct { struct host_dirent header; char name[NAME_MAX]; } host_entry;
    u32 size;
    int host_error = __ll2js_fd_read_entry(directory->fd, &host_entry, sizeof host_entry, directory->tell, &size);
    if (host_error) errno = -__ll2js_convert_error(host_error);
    if (host_error || size < sizeof host_entry.header) return 0;

    struct dirent *entry = (struct dirent *)directory->buf;
    u32 length = host_entry.header.length < NAME_MAX ? host_entry.header.length : NAME_MAX;
    entry->d_ino = host_entry.header.inode;
    entry->d_off = directory->tell = host_entry.header.next;
    entry->d_reclen = sizeof *entry;
    entry->d_type = types[host_entry.header.type];
    memcpy(entry->d_name, host_entry.name, length);
    entry->d_name[length] = 0;
    return entry;
}

void seekdir(DIR *directory, long position) { directory->tell = position; }
void rewinddir(DIR *directory) { directory->tell = 0; }
