/* Separate from large_files.c, since linking mmap adds work to exit. */
#include <sys/mman.h>

void *mmap64(void *address, size_t size, int protection, int flags, int fd, off_t offset) {
    return __mmap(address, size, protection, flags, fd, offset);
}
