/* Functions of glibc's own that programs and language runtimes call. */
#include <errno.h>
#include <stddef.h>

/* <string.h> would declare the other strerror_r. */
char *strerror(int);
size_t strlcpy(char *, const char *, size_t);

/* glibc gives the plain name to GNU's version, which returns the message. */
const char *strerror_r(int number, [[maybe_unused]] char *buffer, [[maybe_unused]] size_t size) {
    return strerror(number);
}

int __xpg_strerror_r(int number, char *buffer, size_t size) {
    return strlcpy(buffer, strerror(number), size) < size ? 0 : ERANGE;
}

size_t mbrlen(const char *, size_t, void *);
size_t __mbrlen(const char *text, size_t size, void *state) { return mbrlen(text, size, state); }

const char *gnu_get_libc_version(void) { return "2.36"; }

/* There are no return addresses to collect, and the allocator has no settings and keeps its memory. */
int backtrace([[maybe_unused]] void **addresses, [[maybe_unused]] int count) { return 0; }
char **backtrace_symbols([[maybe_unused]] void *const *addresses, [[maybe_unused]] int count) { return 0; }
void backtrace_symbols_fd([[maybe_unused]] void *const *addresses, [[maybe_unused]] int count,
                          [[maybe_unused]] int fd) {}
int mallopt([[maybe_unused]] int parameter, [[maybe_unused]] int value) { return 0; }
int malloc_trim([[maybe_unused]] size_t padding) { return 0; }
