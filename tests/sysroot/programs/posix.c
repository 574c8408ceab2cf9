/* Signals, mappings, locks and the rest of POSIX that one process with one thread can have. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <regex.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void handle(int number) { printf("signal %d\n", number); }
static void initialise(void) { puts("once"); }

static void signals(void) {
    sigset_t set;
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handle}, 0);
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    sigprocmask(SIG_BLOCK, &set, 0);
    kill(getpid(), SIGUSR1);
    puts("blocked");
    sigprocmask(SIG_UNBLOCK, &set, 0);
    signal(SIGINT, SIG_IGN);
    raise(SIGINT);
}

static void mappings(void) {
    char name[] = "mappedXXXXXX", text[8] = "";
    struct stat status;
    int fd = mkstemp(name);
    write(fd, "abcdef", 6);
    fchmod(fd, 0640);
    char *view = mmap(0, 6, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    view[1] = 'B';
    munmap(view, 6);
    pread(fd, text, 7, 0);
    stat(name, &status);
    printf("%s %o %d\n", text, (unsigned)status.st_mode, (int)status.st_size);
    unlink(name);
    char *fresh = mmap(0, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    printf("%d %d\n", fresh[12345], (int)((size_t)fresh % 4096));
}

static void threads(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_mutex_t plain = PTHREAD_MUTEX_INITIALIZER, recursive;
    pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;
    pthread_mutexattr_t attributes;
    pthread_key_t key;
    pthread_once(&once, initialise), pthread_once(&once, initialise);
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&recursive, &attributes);
    pthread_mutex_lock(&plain), pthread_mutex_lock(&recursive), pthread_rwlock_rdlock(&shared);
    pthread_key_create(&key, 0);
    pthread_setspecific(key, "mine");
    printf("%d %d %d %s\n", pthread_mutex_trylock(&plain), pthread_mutex_trylock(&recursive),
           pthread_rwlock_trywrlock(&shared), (char *)pthread_getspecific(key));
}

static void others(void) {
    char *arguments[] = {"program", "operand", "-a", "-bvalue", 0}, text[8] = "";
    for (int option; (option = getopt(4, arguments, "ab:")) != -1;) printf("option %c\n", option);
    printf("%s\n", arguments[optind]);

    regex_t pattern;
    regmatch_t matches[2];
    regcomp(&pattern, "b(c+)", REG_EXTENDED);
    regexec(&pattern, "abccd", 2, matches, 0);
    printf("%d %d %d\n", (int)pattern.re_nsub, (int)matches[1].rm_so, (int)matches[1].rm_eo);
    regfree(&pattern);

    int ends[2], found = 0;
    pipe(ends);
    write(dup(ends[1]), "piped", 5);
    read(ends[0], text, 7);
    setenv("ADDED", "yes", 1);
    for (char **entry = environ; *entry; entry++) found += !strcmp(*entry, "ADDED=yes") + !strcmp(*entry, "GREETING=hello");
    errno = EIO;
    printf("%s %d %m %s %.3Lf\n", text, found, strerror(999), strtold("2.5", 0) / 3);
}

int main(void) {
    signals(), mappings(), threads(), others();
    fflush(stdout);
    raise(SIGTERM);
}
