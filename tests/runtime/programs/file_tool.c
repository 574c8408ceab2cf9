/* Runs the file operations that its arguments name, in order, and prints each result to stderr. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int fd;

static int increment_counter(int count) {
  for (int value = 0; count--;) {
    if (lockf(fd, F_LOCK, 0)) return -1;
    pread(fd, &value, sizeof value, 0), value++, pwrite(fd, &value, sizeof value, 0);
    lockf(fd, F_ULOCK, 0);
  }
  return 0;
}

static int count_entries(const char *path) {
  int count = 0;
  DIR *directory = opendir(path);
  while (readdir(directory)) count++;
  closedir(directory);
  return count - 2;
}

static int count_duplicates(void) {
  int count = 0;
  while (dup(2) >= 0) count++;
  return errno == EMFILE ? count : -1;
}

/* `command` is NAME or NAME=ARGUMENT. Most act on the descriptor that was last opened or selected. */
int run_command(const char *command) {
  static char text[4096];
  const char *argument = strchr(command, '=') ? strchr(command, '=') + 1 : "";
  int number = atoi(argument);
#define CASE(name, call) if (strcspn(command, "=") == strlen(name) && !strncmp(command, name, strlen(name))) return (errno = 0, number = (call)) < 0 ? -errno : number
  CASE("open", (fd = open(argument, O_RDONLY)) < 0 ? -1 : 0);
  CASE("create", (fd = open(argument, O_RDWR | O_CREAT, 0666)) < 0 ? -1 : 0);
  CASE("select", fd = number);
  CASE("close", close(fd));
  CASE("read", read(fd, text, number));
  CASE("write", write(fd, argument, strlen(argument)));
  CASE("seek", lseek(fd, number, SEEK_SET));
  CASE("poll", poll(&(struct pollfd){fd, POLLIN}, 1, number));
  CASE("nonblock", fcntl(fd, F_SETFL, O_NONBLOCK));
  CASE("flock", flock(fd, LOCK_EX | LOCK_NB));
  CASE("read_lock", fcntl(fd, F_SETLK, &(struct flock){F_RDLCK, SEEK_SET, number, 1}));
  CASE("write_lock", fcntl(fd, F_SETLK, &(struct flock){F_WRLCK, SEEK_SET, number, 1}));
  CASE("increment", increment_counter(number));
  CASE("unlinkat", unlinkat(fd, argument, 0));
  CASE("mkdir", mkdir(argument, 0777));
  CASE("chdir", chdir(argument));
  CASE("getcwd", getcwd(text, sizeof text) ? !strcmp(text, argument) : -1);
  CASE("list", count_entries(argument));
  CASE("duplicate", count_duplicates());
  abort();
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) fprintf(stderr, "%d\n", run_command(argv[i]));
}
