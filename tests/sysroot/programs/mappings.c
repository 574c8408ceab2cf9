/* Shared and private mappings. An argument chooses how the program ends with a store outstanding. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define SHOW(expression) (errno = 0, show(#expression, (long)(expression)))
static void show(const char *text, long value) { printf("%s = %ld %s\n", text, value, value < 0 ? strerror(errno) : ""); }

enum { PAGE = 4096, READ_WRITE = PROT_READ | PROT_WRITE };
void *volatile allocation;

static int read_byte(int fd, off_t offset) {
    char byte;
    return pread(fd, &byte, 1, offset) == 1 ? byte : 0;
}

static void check_shared(int fd) {
    volatile char *map = mmap(0, 3 * PAGE, READ_WRITE, MAP_SHARED, fd, 0);
    pwrite(fd, "new-new-appended", 16, 0);
    SHOW(map[15]);
    map[1] = 'E';
    SHOW(read_byte(fd, 1));
    map[2] = 'W';
    pwrite(fd, "N", 1, 0);
    ftruncate(fd, 8), ftruncate(fd, 4 * PAGE);
    SHOW(map[15]);
    map[PAGE] = 'p', map[2 * PAGE] = 'q';
    allocation = malloc(40 << 20);
    SHOW(munmap((char *)map + PAGE, PAGE));
    SHOW(msync((char *)map, 3 * PAGE, MS_SYNC));
    SHOW(msync((char *)map, PAGE, MS_SYNC));
    SHOW(munmap((char *)map + 2 * PAGE, PAGE));
    map = mremap((char *)map, PAGE, 4 * PAGE, MREMAP_MAYMOVE);
    SHOW(map[PAGE] + map[2 * PAGE]);
    map[3 * PAGE] = 'r';
    SHOW(madvise((char *)map, 4 * PAGE, MADV_DONTNEED));
    SHOW(munmap((char *)map, 4 * PAGE));
    for (int i = 0; i < 4; i++) SHOW(read_byte(fd, i) + 1000 * read_byte(fd, i * PAGE));
    int read_only = open("mapped", O_RDONLY);
    SHOW(mmap(0, PAGE, READ_WRITE, MAP_SHARED, read_only, 0));
    SHOW(mmap(0, PAGE, PROT_READ, MAP_SHARED, 99, 0));
    map = mmap(0, PAGE, PROT_READ, MAP_SHARED, read_only, 0);
    SHOW(mprotect((char *)map, PAGE, READ_WRITE));
    pwrite(fd, "z", 1, 5);
    SHOW(map[5]);
    munmap((char *)map, PAGE);
}

static void check_private(int fd) {
    char *map = mmap(0, 2 * PAGE, READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memset(map, 1, 2 * PAGE);
    SHOW(madvise(map, 1, MADV_DONTNEED));
    SHOW(madvise(map + 1, 1, MADV_DONTNEED));
    SHOW(madvise(map, 1, 999));
    map = mremap(map, 2 * PAGE, 9 * PAGE, MREMAP_MAYMOVE);
    SHOW(map[PAGE - 1] + 2 * map[PAGE] + 4 * map[8 * PAGE]);
    SHOW(mmap(map + PAGE, PAGE, READ_WRITE, MAP_PRIVATE | MAP_FIXED, fd, 0) == map + PAGE);
    SHOW(map[PAGE]++);
    SHOW(mmap(map, PAGE, READ_WRITE, MAP_SHARED | MAP_FIXED, fd, PAGE) == map);
    map[0] = 'f';
    SHOW(munmap(map, 9 * PAGE));
    SHOW(read_byte(fd, 0) + 1000 * read_byte(fd, PAGE));
    SHOW(mmap(0, PAGE, PROT_READ, MAP_ANONYMOUS, -1, 0));
}

int main(int count, char **arguments) {
    int fd = open("mapped", O_RDWR | O_CREAT | O_TRUNC, 0666);
    write(fd, "old-old-", 8);
    if (count < 2) return check_shared(fd), check_private(fd), 0;
    char *map = mmap(0, PAGE, PROT_READ, MAP_SHARED, fd, 0);
    close(fd);
    mprotect(map, PAGE, READ_WRITE);
    memcpy(map, "new", 3);
    mprotect(map, PAGE, PROT_READ);
    if (!strcmp(arguments[1], "_exit")) _exit(0);
    if (!strcmp(arguments[1], "abort")) abort();
    if (!strcmp(arguments[1], "signal")) raise(SIGTERM);
    if (!strcmp(arguments[1], "wait")) write(1, "ready\n", 6), sleep(100);
    __builtin_trap();
}
