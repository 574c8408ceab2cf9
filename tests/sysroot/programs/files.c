/* The POSIX file functions that WASI has too. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, result = (long)(call), printf("%s = %ld %s\n", #call, result, result < 0 ? strerror(errno) : ""))

int main(void) {
    long result;
    char text[16] = "";
    struct stat status;
    SHOW(mkdir("directory", 0777));
    SHOW(mkdir("directory", 0777));
    int fd = open("directory/file", O_RDWR | O_CREAT | O_EXCL, 0644);
    SHOW(open("directory/file", O_WRONLY | O_CREAT | O_EXCL, 0644));
    SHOW((fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDWR);
    SHOW(write(fd, "0123456789", 10));
    SHOW(pwrite(fd, "ab", 2, 4));
    SHOW(lseek(fd, -7, SEEK_END));
    SHOW(read(fd, text, 5));
    puts(text);
    SHOW(ftruncate(fd, 8));
    SHOW(futimens(fd, ((struct timespec[]){{1000, 0}, {2000, 500000000}})));
    SHOW(fstat(fd, &status));
    printf("%d %ld %ld %ld\n", S_ISREG(status.st_mode), (long)status.st_size, (long)status.st_mtime, status.st_mtim.tv_nsec);
    SHOW(symlink("file", "directory/link"));
    SHOW(readlink("directory/link", text, sizeof text));
    SHOW(fstatat(AT_FDCWD, "directory/link", &status, AT_SYMLINK_NOFOLLOW) ? -1 : S_ISLNK(status.st_mode));
    SHOW(lstat("directory/link", &status) ? -1 : S_ISLNK(status.st_mode));
    DIR *directory = opendir("directory");
    for (int pass = 0; pass < 2; pass++, rewinddir(directory)) {
        int letters = 0, links = 0;
        for (struct dirent *entry; (entry = readdir(directory));) letters += strlen(entry->d_name), links += entry->d_type == DT_LNK;
        printf("%d %d\n", letters, links);
    }
    SHOW(closedir(directory));
    SHOW(rmdir("directory"));
    SHOW(unlink("directory/link") + unlink("directory/file"));
    SHOW(unlinkat(AT_FDCWD, "directory", AT_REMOVEDIR));
    SHOW(access("directory", F_OK));
    SHOW(close(fd));
    SHOW(close(fd));

    struct timespec before, after;
    clock_gettime(CLOCK_MONOTONIC, &before);
    SHOW(nanosleep(&(struct timespec){0, 3000000}, 0));
    clock_gettime(CLOCK_MONOTONIC, &after);
    SHOW((after.tv_sec - before.tv_sec) * 1000000000LL + after.tv_nsec - before.tv_nsec >= 2000000);
}
