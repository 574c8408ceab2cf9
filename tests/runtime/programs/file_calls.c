/* System calls for JavaScript to make. Each returns its result, or the negated number that `FS` has for the error. */
#include <emscripten.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int get_result(long result) {
    static const int fs_numbers[] = {[EACCES] = 2, [EAGAIN] = 6, [EIO] = 29, [ENOENT] = 44, [ESPIPE] = 70};
    return result < 0 ? -fs_numbers[errno] : result;
}

EMSCRIPTEN_KEEPALIVE int open_file(const char *path, int flags) { return get_result(open(path, flags, 0666)); }
EMSCRIPTEN_KEEPALIVE int close_file(int fd) { return get_result(close(fd)); }
EMSCRIPTEN_KEEPALIVE int seek_file(int fd, int offset, int whence) { return get_result(lseek(fd, offset, whence)); }
EMSCRIPTEN_KEEPALIVE int write_text(int fd, const char *text) { return get_result(write(fd, text, strlen(text))); }
EMSCRIPTEN_KEEPALIVE int is_terminal(int fd) { return isatty(fd); }

/* Returns the text, or the negated error number in decimal. */
EMSCRIPTEN_KEEPALIVE const char *read_text(int fd, int size) {
    static char text[256];
    int count = get_result(read(fd, text, size));
    if (count < 0) sprintf(text, "%d", count);
    else text[count] = 0;
    return text;
}
