"""A loop that waits for a signal handler ends."""

from tests.harness import WASM32

SOURCE = """
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>

volatile struct { int count; sig_atomic_t is_stopped; } state;

static void handle_alarm(int number) { state.is_stopped = number == SIGALRM; }

int main(void) {
    struct itimerval timer = {{0, 0}, {0, 10000}};
    signal(SIGALRM, handle_alarm);
    setitimer(ITIMER_REAL, &timer, NULL);
    while (!state.is_stopped) state.count = 1;
    puts("stopped");
}
"""


def test_a_flag_in_a_struct_field_is_polled(workspace):
    assert workspace.run_script(workspace.build_script(SOURCE, WASM32, ["-O2"])).text == "stopped\n"
