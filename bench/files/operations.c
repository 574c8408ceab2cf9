/* Each exported function repeats one operation `count` times, and returns how many succeeded. */
#include <dirent.h>
#include <emscripten.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define DIRECTORY "/data/project/assets"
#define FILE_PATH DIRECTORY "/file.bin"
#define DEFINE_OPERATION(name, condition)                  \
    EMSCRIPTEN_KEEPALIVE int name(int count) {             \
        int fd = open(FILE_PATH, O_RDWR), success_count = 0; \
        while (count--) success_count += (condition);      \
        close(fd);                                         \
        return success_count;                              \
    }

static char buffer[65536];
static struct stat status;

static int count_entries(const char *path) {
    DIR *directory = opendir(path);
    int count = 0;
    while (readdir(directory)) count++;
    closedir(directory);
    return count;
}

DEFINE_OPERATION(open_close, !close(open(FILE_PATH, O_RDONLY)))
DEFINE_OPERATION(create_unlink, !close(creat(DIRECTORY "/new", 0666)) && !unlink(DIRECTORY "/new"))
DEFINE_OPERATION(stat_file, !stat(FILE_PATH, &status))
DEFINE_OPERATION(stat_absent, stat(DIRECTORY "/absent", &status) < 0)
DEFINE_OPERATION(fstat_file, !fstat(fd, &status))
DEFINE_OPERATION(append_16, write(fd, buffer, 16) == 16)
DEFINE_OPERATION(seek_read_4, !lseek(fd, 0, SEEK_SET) && read(fd, buffer, 4) == 4)
DEFINE_OPERATION(pread_4k, pread(fd, buffer, 4096, 4096) == 4096)
DEFINE_OPERATION(pwrite_4k, pwrite(fd, buffer, 4096, 4096) == 4096)
DEFINE_OPERATION(pwrite_64k, pwrite(fd, buffer, 65536, 0) == 65536)
DEFINE_OPERATION(list_50, count_entries(DIRECTORY) == 52)
