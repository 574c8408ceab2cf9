/* Prints the results of edge cases of the file system calls, for comparison with native execution. */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, result = (call), printf("%s: %lld %d\n", #call, result, result < 0 ? errno : 0))

static long long result;
static char text[8192];
static struct stat status;

static void create_file(const char *path) { close(creat(path, 0666)); }

static const char *get_directory_name(void) { return getcwd(text, sizeof text) ? strrchr(text, '/') : "(none)"; }

static void remove_tree(int parent, const char *name) {
  int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  if (fd >= 0) {
    DIR *directory = fdopendir(fd);
    for (struct dirent *entry; (entry = readdir(directory));)
      if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..")) remove_tree(fd, entry->d_name);
    closedir(directory);
  }
  if (unlinkat(parent, name, fd >= 0 ? AT_REMOVEDIR : 0)) printf("cannot remove %s: %d\n", name, errno);
}

static void check_renamed_directories(void) {
  mkdir("logs", 0777), mkdir("logs/sub", 0777), create_file("logs/a");
  int logs = open("logs", O_RDONLY), sub = open("logs/sub", O_PATH), top = open(".", O_RDONLY);
  rename("logs", "old"), mkdir("logs", 0777), create_file("logs/a");
  SHOW(unlinkat(logs, "a", 0)); SHOW(access("logs/a", F_OK)); SHOW(access("old/a", F_OK));
  SHOW(mkdirat(sub, "../made", 0777)); SHOW(access("old/made", F_OK)); SHOW(read(sub, text, 1)); SHOW(fsync(sub));
  SHOW(fchdir(logs)); puts(get_directory_name());
  SHOW(renameat(top, "old", top, "older")); puts(get_directory_name()); SHOW(access("made", F_OK));
  SHOW(chdir("made")); SHOW(rmdir("../made")); SHOW(mkdirat(logs, "made", 0777));
  SHOW(creat("x", 0666)); puts(get_directory_name()); SHOW(fchdir(top));
  SHOW(stat("older", &status)); SHOW(S_ISDIR(status.st_mode)); SHOW(openat(1, "x", O_RDONLY));
  close(logs), close(sub), close(top);
}

static void check_names(void) {
  static const char *names[] = {"caf\xe9", "caf\xe8", "caf\xef\xbf\xbd", "caf\xc3\xa9", "\xed\xb3\xa9", "\xc0\xaf",
                                "\xef\xbb\xbf" "bom", "\xf0\x9f\x92\xa9\xa9", "\xf4\x90\x80\x80"};
  SHOW(mkdir("n\xff", 0777)); SHOW(chdir("n\xff")); puts(get_directory_name());
  int found = 0;
  for (int i = 0; i < 9; i++) SHOW(close(open(names[i], O_CREAT | O_EXCL | O_WRONLY, 0666)));
  DIR *directory = opendir(".");
  for (struct dirent *entry; (entry = readdir(directory));)
    for (int i = 0; i < 9; i++) found += !strcmp(entry->d_name, names[i]) << i;
  closedir(directory);
  SHOW(found); SHOW(symlink("caf\xe9", "link")); SHOW(readlink("link", text, 9)); SHOW(text[3] & 255);
  SHOW(utimensat(AT_FDCWD, "link", 0, 0)); SHOW(lstat("link", &status)); SHOW(status.st_size); SHOW(chdir(".."));
  for (int i = 0; i < 130; i++) strcpy(text + 2 * i, "\xc3\xa9");
  SHOW(mkdir(text, 0777));
  for (int i = 0; i < 2100; i++) strcpy(text + 2 * i, "./");
  SHOW(stat(text, &status)); SHOW(symlink(text, "long"));
}

static void check_path_rules(void) {
  mkdir("dir", 0777), mkdir("dir/in", 0777), create_file("file"), create_file("dir/f");
  symlink("dir/in", "to_dir"), symlink("none", "dangling");
  SHOW(open("new/", O_CREAT | O_WRONLY, 0666)); SHOW(open("file/", O_RDONLY)); SHOW(open("dangling/", O_CREAT, 0666));
  SHOW(rename("file", "new/")); SHOW(rename("file/", "new")); SHOW(rename("to_dir/", "new")); SHOW(rename("dir/.", "x"));
  SHOW(rename("dir/f", "dir")); SHOW(rename("dir/in", "file")); SHOW(rename("file", "dir/in")); SHOW(rename("dir/in", "dir"));
  SHOW(symlink("file", "new/")); SHOW(link("file", "new/")); SHOW(link("dir", "new")); SHOW(link("file", "dangling"));
  SHOW(rmdir("to_dir/")); SHOW(rmdir("to_dir")); SHOW(unlink("to_dir/")); SHOW(unlink("file/")); SHOW(rmdir("dir/in/.."));
  SHOW(mkdir("dangling/", 0777)); SHOW(mkdir("file/", 0777)); SHOW(mkdir("dir/.", 0777)); SHOW(stat("none/..", &status));
  SHOW(lstat("to_dir/", &status)); SHOW(S_ISDIR(status.st_mode)); SHOW(open("dangling", O_CREAT | O_EXCL, 0666));
  SHOW(open("to_dir", O_DIRECTORY | O_NOFOLLOW)); SHOW(open("dir", O_CREAT, 0666)); SHOW(close(open("to_dir", O_EXCL)));
  SHOW(readlink("to_dir", text, 0) > 0); SHOW(access("file", 64)); SHOW(unlinkat(AT_FDCWD, "file", 64));
  SHOW(faccessat(AT_FDCWD, "dangling", F_OK, AT_SYMLINK_NOFOLLOW)); SHOW(access("dangling", F_OK));
  SHOW(fchmodat(AT_FDCWD, "to_dir", 0700, AT_SYMLINK_NOFOLLOW)); SHOW(fchmodat(AT_FDCWD, "file", 0600, AT_SYMLINK_NOFOLLOW));
  SHOW(symlink("file", "to_file")); SHOW(linkat(AT_FDCWD, "to_file", AT_FDCWD, "hard", AT_SYMLINK_FOLLOW));
  SHOW(lstat("hard", &status)); SHOW(status.st_mode); SHOW(status.st_nlink); SHOW(truncate("dir", 0));
  SHOW(fstatat(AT_FDCWD, "", &status, AT_EMPTY_PATH)); SHOW(open("", O_RDONLY));
}

static void check_times(void) {
  static const struct timespec times[] = {{1700000000, 123456789}, {1700000000, 999999999}, {-86400, 0}, {-1, 5}};
  int fd = creat("timed", 0666);
  for (int i = 0; i < 4; i++) {
    struct timespec pair[2] = {times[3 - i], times[i]}, only_access[2] = {{7, 8}, {0, UTIME_OMIT}};
    SHOW(i % 2 ? futimens(fd, pair) : utimensat(AT_FDCWD, "timed", pair, 0)); SHOW(stat("timed", &status));
    SHOW(status.st_atim.tv_sec); SHOW(status.st_atim.tv_nsec); SHOW(futimens(fd, only_access)); SHOW(fstat(fd, &status));
    SHOW(status.st_mtim.tv_sec); SHOW(status.st_mtim.tv_nsec); SHOW(status.st_atim.tv_nsec);
  }
  SHOW(futimens(fd, (struct timespec[]){{0, 1000000000}, {0, 0}}));
  close(fd);
}

static void check_descriptors(void) {
  int fd = open("flags", O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_DSYNC, 0666), copy = dup(fd), count;
  int mask = O_ACCMODE | O_APPEND | O_NONBLOCK | O_SYNC, reader = open("flags", O_RDONLY);
  SHOW(fcntl(fd, F_GETFD)); SHOW(fcntl(copy, F_GETFD)); SHOW(fcntl(fd, F_SETFD, 0)); SHOW(fcntl(fd, F_GETFD));
  SHOW(dup3(fd, 50, O_CLOEXEC)); SHOW(fcntl(50, F_GETFD)); SHOW(dup2(fd, 50)); SHOW(fcntl(50, F_GETFD)); SHOW(close(50));
  SHOW(fcntl(fd, F_DUPFD_CLOEXEC, 60)); SHOW(fcntl(60, F_GETFD)); SHOW(close(60)); SHOW(fcntl(60, F_GETFD));
  SHOW(fcntl(fd, F_GETFL) & mask); SHOW(write(fd, "abc", 3)); SHOW(fcntl(copy, F_SETFL, 0)); SHOW(fcntl(fd, F_GETFL) & mask);
  SHOW(lseek(fd, 0, SEEK_SET)); SHOW(write(fd, "X", 1)); SHOW(fcntl(fd, F_SETFL, O_APPEND)); SHOW(write(fd, "Y", 1));
  SHOW(writev(fd, (struct iovec[]){{"12", 2}, {"", 0}, {"34", 2}}, 3)); SHOW(ioctl(reader, FIONREAD, &count)); SHOW(count);
  SHOW(readv(reader, (struct iovec[]){{text, 3}, {text + 3, 99}}, 2)); printf("%.8s\n", text);
  SHOW(preadv(fd, (struct iovec[]){{text, 3}}, 1, -1)); SHOW(lseek(fd, 1, SEEK_DATA)); SHOW(lseek(fd, 99, SEEK_HOLE));
  SHOW(posix_fallocate(fd, 10, 90)); SHOW(posix_fallocate(fd, 0, 5)); SHOW(lseek(fd, 0, SEEK_END));
  SHOW(posix_fallocate(fd, 0, 0)); SHOW(posix_fallocate(reader, 0, 5)); SHOW(ftruncate(reader, 0));
  SHOW(ioctl(fd, FIOCLEX)); SHOW(fcntl(fd, F_GETFD)); SHOW(ioctl(99, TIOCGWINSZ, text)); SHOW(isatty(fd));
  struct statvfs volume;
  SHOW(statvfs(".", &volume)); SHOW(volume.f_bavail > 0 && volume.f_bsize > 0); SHOW(volume.f_namemax);
  SHOW(statvfs("none", &volume)); SHOW(fstatvfs(fd, &volume)); SHOW(fstatvfs(99, &volume));
  int unnamed = open(".", O_TMPFILE | O_RDWR, 0600), null = open("/dev/null", O_RDWR);
  SHOW(write(unnamed, "abc", 3)); SHOW(fstat(unnamed, &status)); SHOW(status.st_nlink); SHOW(status.st_size);
  SHOW(ftruncate(null, 5)); SHOW(fsync(null)); SHOW(lseek(null, 5, SEEK_SET));
  close(fd), close(copy), close(reader), close(unnamed), close(null);
}

static void check_pipes(void) {
  int ends[2], count;
  SHOW(pipe2(ends, O_NONBLOCK | O_CLOEXEC)); SHOW(fcntl(ends[0], F_GETFD)); SHOW(fcntl(ends[1], F_GETFL) & O_NONBLOCK);
  struct pollfd entries[] = {{ends[0], POLLIN}, {ends[1], POLLOUT}, {-1, POLLIN}, {99, POLLIN}};
  SHOW(poll(entries, 1, 5)); SHOW(poll(entries, 4, -1));
  for (int i = 0; i < 4; i++) SHOW(entries[i].revents);
  fd_set reading;
  struct timeval timeout = {0, 2000};
  FD_ZERO(&reading);
  FD_SET(ends[0], &reading);
  SHOW(select(ends[0] + 1, &reading, 0, 0, &timeout)); SHOW(!!FD_ISSET(ends[0], &reading)); SHOW(timeout.tv_usec);
  while (write(ends[1], text, 4096) > 0) continue;
  SHOW(ioctl(ends[0], FIONREAD, &count)); SHOW(count > 0); SHOW(poll(entries, 2, 0)); SHOW(entries[0].revents);
  FD_SET(ends[0], &reading);
  SHOW(select(ends[0] + 1, &reading, 0, 0, 0)); SHOW(fsync(ends[0])); SHOW(posix_fallocate(ends[1], 0, 1));
  while (read(ends[0], text, 4096) > 0) continue;
  close(ends[1]);
  SHOW(poll(entries, 1, -1)); SHOW(entries[0].revents); SHOW(close(ends[0])); SHOW(select(ends[0] + 1, &reading, 0, 0, 0));
}

static void check_locks(void) {
  int first = open("locked", O_RDWR | O_CREAT, 0666), second = open("locked", O_RDWR), reader = open("locked", O_RDONLY);
  SHOW(flock(first, LOCK_SH)); SHOW(flock(second, LOCK_EX | LOCK_NB)); SHOW(flock(second, LOCK_SH | LOCK_NB));
  SHOW(flock(first, LOCK_UN)); SHOW(flock(second, LOCK_EX)); SHOW(flock(reader, LOCK_SH | LOCK_NB)); SHOW(flock(first, 0));
  struct flock lock = {F_WRLCK, SEEK_SET, 30, -20}, hole = {F_UNLCK, SEEK_SET, 15, 5}, query = {F_RDLCK, SEEK_SET, 16, 0};
  SHOW(fcntl(reader, F_SETLK, &lock)); SHOW(fcntl(first, F_SETLK, &lock)); SHOW(fcntl(second, F_SETLKW, &lock));
  SHOW(fcntl(second, F_SETLK, &hole)); SHOW(lockf(second, F_TEST, 0)); SHOW(fcntl(second, F_OFD_SETLK, &lock));
  SHOW(truncate("locked", 0)); SHOW(fcntl(second, F_OFD_GETLK, &query)); SHOW(query.l_type); SHOW(query.l_start); SHOW(query.l_len);
  SHOW(close(dup(reader))); SHOW(fcntl(second, F_OFD_SETLK, &lock)); SHOW(lockf(first, F_TLOCK, 0));
  SHOW(close(second)); SHOW(lockf(first, F_TLOCK, 0)); SHOW(flock(reader, LOCK_EX | LOCK_NB));
  SHOW(fcntl(first, F_SETLK, &(struct flock){F_WRLCK, SEEK_END, -1, 0})); SHOW(fcntl(99, F_SETLK, &lock));
  close(first), close(reader);
}

int main(void) {
  SHOW(mkdir("rules", 0777)); SHOW(chdir("rules"));
  check_renamed_directories();
  check_names();
  check_path_rules();
  check_times();
  check_descriptors();
  check_pipes();
  check_locks();
  SHOW(chdir(".."));
  remove_tree(AT_FDCWD, "rules");
}
