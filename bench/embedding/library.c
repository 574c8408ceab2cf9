/* Minimal C functions, so that the time measured is that of the calls between JavaScript and C. */
#include <emscripten.h>
#include <fcntl.h>
#include <unistd.h>

static char block[4096];

EMSCRIPTEN_KEEPALIVE int add(int a, int b) { return a + b; }
EMSCRIPTEN_KEEPALIVE const char *echo(const char *text) { return text; }
EMSCRIPTEN_KEEPALIVE int last(const unsigned char *bytes, int size) { return bytes[size - 1]; }

EMSCRIPTEN_KEEPALIVE int repeat(int (*callback)(int, int), int count) {
  int total = 0;
  while (count--) total = callback(total, 1);
  return total;
}

EMSCRIPTEN_KEEPALIVE int write_blocks(int count) {
  int fd = open("/tmp/blocks", O_WRONLY | O_CREAT | O_TRUNC, 0644), total = 0;
  while (count--) total += write(fd, block, sizeof block);
  return close(fd) + total;
}

EMSCRIPTEN_KEEPALIVE int read_blocks(void) {
  int fd = open("/tmp/blocks", O_RDONLY), total = 0;
  for (int size; (size = read(fd, block, sizeof block)) > 0;) total += size;
  return close(fd) + total;
}
