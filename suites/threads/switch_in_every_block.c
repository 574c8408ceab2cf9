/* Runs a program in a second thread that switches in every third basic block. The program is compiled with
 * `-Dmain=run_program` and clang's `trace-pc` coverage, which calls the hook at the start of each block. */
#include <pthread.h>
#include <sched.h>

int run_program(void);

static volatile int is_done;

void __sanitizer_cov_trace_pc(void) {
    static unsigned block_count;
    if (++block_count % 3 == 0 && block_count < 300000) sched_yield();
}

static void *start_program(void *status) {
    *(int *)status = run_program();
    is_done = 1;
    return 0;
}

int main(void) {
    int status;
    pthread_t thread;
    pthread_create(&thread, 0, start_program, &status);
    while (!is_done) sched_yield();
    pthread_join(thread, 0);
    return status;
}
