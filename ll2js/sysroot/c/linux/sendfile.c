/* std::filesystem::copy_file needs this. Each call copies at most one buffer, and callers loop. */
#include "linux.h"

ssize_t sendfile(int output_fd, int input_fd, off_t *offset, size_t size) {
    char buffer[1 << 16];
    off_t start = offset ? *offset : __lseek(input_fd, 0, SEEK_CUR);
    long byte_count = __linux_pread(input_fd, buffer, size < sizeof buffer ? size : sizeof buffer, start);
    if (byte_count > 0) byte_count = __linux_write(output_fd, buffer, byte_count);
    if (byte_count > 0 && offset) *offset += byte_count;
    else if (byte_count > 0) __lseek(input_fd, byte_count, SEEK_CUR);
    return __syscall_ret(byte_count);
}
