/* Signals that a program sends itself, and timers. */
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define SHOW(expression) (errno = 0, show(#expression, (long)(expression)))
static void show(const char *text, long value) { printf("%s = %ld %s\n", text, value, value < 0 ? strerror(errno) : ""); }

static volatile sig_atomic_t call_count;
static sigjmp_buf target;
static sem_t semaphore;
enum { STACK_SIZE = 65536 };
static char static_stack[STACK_SIZE], *alternate_stack;

static int is_blocked(int signal) {
    sigset_t set;
    sigprocmask(SIG_BLOCK, 0, &set);
    return sigismember(&set, signal);
}

static sigset_t *make_set(int signal) {
    static sigset_t set;
    sigemptyset(&set);
    if (signal) sigaddset(&set, signal);
    return &set;
}

static void install_handler(int signal, void (*handler)(int), int flags) {
    sigaction(signal, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, 0);
}

static void count_call(int signal) { call_count++; }
static void show_mask(int signal) { SHOW(is_blocked(signal)); }
static void jump_out(int signal) { siglongjmp(target, signal); }
static void post_semaphore(int signal) { sem_post(&semaphore); }
static void show_text(void *text) { puts(text); }
static void show_info(int signal, siginfo_t *info, void *context) {
    printf("code %d value %d own pid %d\n", info->si_code, info->si_value.sival_int, info->si_pid == getpid());
}

static void show_stack(int signal) {
    stack_t current;
    SHOW((uintptr_t)&current - (uintptr_t)alternate_stack < STACK_SIZE);
    sigaltstack(0, &current);
    SHOW(current.ss_flags);
}

static void start_timer(int first, int interval) { setitimer(ITIMER_REAL, &(struct itimerval){{0, interval}, {0, first}}, 0); }

static void check_masks(void) {
    install_handler(SIGUSR1, show_mask, 0), raise(SIGUSR1);
    install_handler(SIGUSR1, show_mask, SA_NODEFER | SA_RESETHAND), raise(SIGUSR1);
    SHOW(signal(SIGUSR1, jump_out) == SIG_DFL);
    for (volatile int saves_mask = 1; saves_mask >= 0; saves_mask--) {
        if (!sigsetjmp(target, saves_mask)) raise(SIGUSR1);
        SHOW(is_blocked(SIGUSR1));
    }
    raise(SIGUSR1), raise(SIGUSR1);
    siginfo_t info;
    SHOW(sigwaitinfo(make_set(SIGUSR1), &info));
    SHOW(sigtimedwait(make_set(SIGUSR1), &info, &(struct timespec){0, 1000000}));
    raise(SIGUSR1);
    signal(SIGUSR1, SIG_IGN);
    sigset_t pending;
    SHOW((sigpending(&pending), sigismember(&pending, SIGUSR1)));
    sigaction(40, &(struct sigaction){.sa_sigaction = show_info, .sa_flags = SA_SIGINFO}, 0);
    sigprocmask(SIG_SETMASK, make_set(40), 0);
    for (int i = 1; i <= 3; i++) sigqueue(getpid(), 40, (union sigval){i});
    SHOW(sigprocmask(SIG_SETMASK, make_set(0), 0));
    SHOW(kill(getppid(), 0));
    int fds[2];
    signal(SIGPIPE, count_call);
    pipe(fds), close(fds[0]);
    SHOW(write(fds[1], "x", 1));
    SHOW(call_count);
}

static void check_alternate_stack(char *stack) {
    alternate_stack = stack;
    SHOW(sigaltstack(&(stack_t){.ss_sp = alternate_stack, .ss_size = 8}, 0));
    SHOW(sigaltstack(&(stack_t){.ss_sp = alternate_stack, .ss_size = STACK_SIZE}, 0));
    install_handler(SIGUSR2, show_stack, SA_ONSTACK), raise(SIGUSR2);
    install_handler(SIGUSR2, jump_out, SA_ONSTACK);
    if (!sigsetjmp(target, 1)) raise(SIGUSR2);
    install_handler(SIGUSR2, show_stack, 0), raise(SIGUSR2);
    install_handler(SIGUSR2, show_stack, SA_ONSTACK), raise(SIGUSR2);
}

static void check_timers(void) {
    install_handler(SIGALRM, count_call, 0);
    SHOW((alarm(100), alarm(0)));
    struct timespec remaining;
    start_timer(20000, 20000);
    SHOW(nanosleep(&(struct timespec){100}, &remaining));
    SHOW(remaining.tv_sec > 90);
    SHOW(pause());
    int fds[2];
    pipe(fds);
    SHOW(read(fds[0], &remaining, 1));
    for (call_count = 0; call_count < 3;) continue;
    start_timer(0, 0);
    sigprocmask(SIG_BLOCK, make_set(SIGALRM), 0);
    int signal_number;
    SHOW((start_timer(1000, 0), sigsuspend(make_set(0))));
    SHOW((start_timer(1000, 0), sigwait(make_set(SIGALRM), &signal_number), signal_number));
    sigprocmask(SIG_UNBLOCK, make_set(SIGALRM), 0);
    sem_init(&semaphore, 0, 0);
    signal(SIGALRM, post_semaphore);
    start_timer(1000, 0);
    while (sem_wait(&semaphore)) continue;
    timer_t timer;
    siginfo_t info;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = 41, .sigev_value = {7}};
    sigprocmask(SIG_BLOCK, make_set(41), 0);
    SHOW(timer_create(CLOCK_MONOTONIC, &event, &timer));
    SHOW(timer_settime(timer, 0, &(struct itimerspec){.it_value = {0, 1000000}}, 0));
    SHOW((sigwaitinfo(make_set(41), &info), info.si_value.sival_int));
    SHOW(timer_delete(timer));
    SHOW(clock_nanosleep(99, 0, &remaining, 0) == EINVAL);
}

int main(void) {
    check_masks();
    check_alternate_stack(static_stack);
    check_alternate_stack(malloc(STACK_SIZE));
    check_timers();
    pthread_key_t key;
    pthread_key_create(&key, show_text);
    pthread_setspecific(key, "key destructor");
    pthread_exit(0);
}
