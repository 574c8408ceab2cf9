/* Prints what each file operation does, so that real and in-memory files can be compared with native. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, result = (call), printf("%s: %ld %d\n", #call, result, result < 0 ? errno : 0))

int main(void) {
  char text[64] = {0};
  struct stat status;
  long result;
  int ends[2];
  umask(002);
  SHOW(mkdir("d", 0777)); SHOW(mkdir("d", 0777)); SHOW(mkdir("none/d", 0777)); SHOW(chdir("d"));
  int fd = open("é", O_RDWR | O_CREAT | O_EXCL, 0666), copy = dup(fd);
  SHOW(open("é", O_RDWR | O_CREAT | O_EXCL, 0666)); SHOW(open("é/x", O_RDONLY)); SHOW(open(".", O_WRONLY));
  SHOW(write(fd, "hello", 5)); SHOW(lseek(copy, 0, SEEK_CUR)); SHOW(pwrite(fd, "J", 1, 0));
  SHOW(lseek(fd, 3, SEEK_END)); SHOW(write(copy, "!", 1)); SHOW(lseek(fd, -99, SEEK_CUR));
  SHOW(pread(fd, text, 64, 0)); SHOW(memcmp(text, "Jello\0\0\0!", 9));
  SHOW(ftruncate(fd, 2)); SHOW(ftruncate(fd, 4)); SHOW(pread(fd, text, 64, 0)); SHOW(text[2]); SHOW(fsync(fd));
  SHOW(fstat(fd, &status)); SHOW(status.st_mode); SHOW(status.st_size);
  SHOW(close(fd)); SHOW(close(fd)); SHOW(read(copy, text, 1)); SHOW(close(copy));
  fd = open("é", O_WRONLY | O_APPEND);
  SHOW(write(fd, "ab", 2)); SHOW(lseek(fd, 0, SEEK_CUR)); SHOW(read(fd, text, 1)); SHOW(fchmod(fd, 0600));
  SHOW(symlink("é", "link")); SHOW(readlink("link", text, 64)); SHOW(open("link", O_RDONLY | O_NOFOLLOW));
  SHOW(stat("link", &status)); SHOW(status.st_mode); SHOW(lstat("link", &status)); SHOW(S_ISLNK(status.st_mode));
  SHOW(symlink("loop", "loop")); SHOW(stat("loop", &status)); SHOW(link("é", "hard"));
  SHOW(utimes("hard", (struct timeval[]){{1, 0}, {1700000000, 0}}));
  SHOW(stat("é", &status)); SHOW(status.st_nlink); SHOW(status.st_mtime); SHOW(access("é", X_OK));
  SHOW(mkdir("sub/", 0700)); SHOW(rename("hard", "sub/moved")); SHOW(rmdir("sub")); SHOW(rename("é", "sub"));
  SHOW(unlink("sub")); SHOW(rename("sub", "sub/in")); SHOW(access("sub/../sub/moved", R_OK)); SHOW(rmdir("sub/."));
  DIR *directory = opendir(".");
  int entries = 0, letters = 0;
  for (struct dirent *entry; (entry = readdir(directory)); entries++) letters += strlen(entry->d_name) * entry->d_type;
  SHOW(entries); SHOW(letters); SHOW(faccessat(dirfd(directory), "link", F_OK, 0));
  SHOW(pipe(ends)); SHOW(write(ends[1], "abc", 3)); SHOW(read(ends[0], text, 2)); SHOW(lseek(ends[0], 0, SEEK_SET));
  SHOW(close(ends[1])); SHOW(read(ends[0], text, 9)); SHOW(read(ends[0], text, 9));
  SHOW(write(open("/dev/null", O_WRONLY), "a", 1)); SHOW(read(open("/dev/urandom", O_RDONLY), text, 8));
  SHOW(unlink("sub/moved") | rmdir("sub") | unlink("é") | unlink("link") | unlink("loop")); SHOW(write(fd, "z", 1));
  SHOW(chdir("..")); SHOW(rmdir("d"));
}
