/* Separate from file_offset32.c, since linking mmap adds work to exit. */
#include <sys/mman.h>

#undef mmap

void *mmap(void *address, size_t size, int protection, int flags, int fd, long offset) {
    return __mmap(address, size, protection, flags, fd, offset);
}
