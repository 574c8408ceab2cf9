"""Signals, shared mappings, time zones, limits and the floating-point environment give their native results."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from devkit import process
from tests.harness import WASM32, X86_64

PROGRAMS = Path(__file__).parent / "programs"
FLAGS = ("-O2", "-w")


@contextmanager
def start_program(workspace, script, *args):
    """Yields the process once it has printed its first line."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        ["node", script, *args], cwd=workspace.directory, stdin=pipe, stdout=pipe, bufsize=0
    ) as child:
        try:
            assert child.stdout.readline() == b"ready\n"
            yield child
        finally:
            child.kill()


def run_as_instance(workspace, script, args=(), *, prelude="", env=None, **options):
    source = f"{prelude};require({json.dumps(str(script))})({json.dumps(options)}).callMain({json.dumps(args)})"
    return process.run(["node", "-e", source], cwd=workspace.directory, env=env)


def assert_same_output(actual, expected):
    assert actual.text == expected.text, actual.stderr_text
    assert (actual.status, actual.stderr_text) == (expected.status, "")


@pytest.mark.parametrize(("triple", "target"), [(X86_64, "js"), (WASM32, "asmjs")])
def test_raised_signals_and_timers(workspace, triple, target):
    source = PROGRAMS / "signals.c"
    assert_same_output(
        workspace.run_script(workspace.build_script(source, triple, FLAGS, target=target)),
        workspace.run_native(source, flags=FLAGS),
    )


SIGNAL_RECEIVER = r"""
    #include <signal.h>
    #include <stdatomic.h>
    #include <stdio.h>
    #include <string.h>
    #include <unistd.h>
    static volatile sig_atomic_t received;
    static atomic_int atomic_received;
    static void record_signal(int signal) { atomic_received = received = signal; }
    int main(int count, char **arguments) {
        char *mode = arguments[1], byte;
        sigset_t set;
        sigemptyset(&set), sigaddset(&set, SIGTERM);
        signal(SIGHUP, SIG_IGN), signal(SIGPIPE, SIG_IGN);
        sigaction(SIGTERM, &(struct sigaction){.sa_handler = record_signal}, 0);
        if (!strcmp(mode, "default")) signal(SIGTERM, SIG_DFL);
        if (!strcmp(mode, "sigwait")) sigprocmask(SIG_BLOCK, &set, 0);
        write(1, "ready\n", 6);
        if (!strcmp(mode, "sigwait")) return sigwaitinfo(&set, 0);
        if (!strcmp(mode, "watchdog")) for (alarm(1);;) continue;
        if (!strcmp(mode, "pipe")) { while (puts("line") >= 0) continue; return 3; }
        if (!strcmp(mode, "spin")) while (!received) continue;
        else if (!strcmp(mode, "atomic")) while (!atomic_received) continue;
        else if (!strcmp(mode, "read")) while (!received) read(0, &byte, 1);
        else while (!received) sleep(100);
        return received;
    }"""


def test_signals_from_another_process(workspace):
    script = workspace.build_script(SIGNAL_RECEIVER, WASM32)
    for mode in ("sleep", "read", "spin", "atomic", "sigwait", "default"):
        with start_program(workspace, script, mode) as child:
            child.send_signal(signal.SIGHUP)
            # The handler must not run between a loop's condition and its blocking call.
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.2)
            child.send_signal(signal.SIGTERM)
            assert child.wait(30) == (-signal.SIGTERM if mode == "default" else signal.SIGTERM), mode
    with start_program(workspace, script, "watchdog") as child:
        assert child.wait(30) == -signal.SIGALRM
    with start_program(workspace, script, "pipe") as child:
        child.stdout.close()
        assert child.wait(30) == 3
    # An instance does not change its host's signal handlers.
    host = workspace.write_file("host.js", f"require({json.dumps(str(script))})().callMain(['sleep'])")
    with start_program(workspace, host) as child:
        child.send_signal(signal.SIGHUP)
        assert child.wait(30) == -signal.SIGHUP


@pytest.mark.parametrize(("triple", "target"), [(WASM32, "asmjs"), (X86_64, "js")])
def test_mappings(workspace, triple, target):
    source = PROGRAMS / "mappings.c"
    script = workspace.build_script(source, triple, FLAGS, target=target)
    expected = workspace.run_native(source, flags=FLAGS)
    without_ffi = {"NODE_OPTIONS": "--no-experimental-ffi"}
    assert_same_output(workspace.run_script(script), expected)
    for copied in (run_as_instance(workspace, script), workspace.run_script(script, env=without_ffi)):
        assert_same_output(copied, expected)
    for env in ({}, without_ffi):
        for ending in ("_exit", "abort", "signal", "trap"):
            workspace.run_script(script, [ending], env=env)
            assert (workspace.directory / "mapped").read_text() == "new-old-", ending
    with start_program(workspace, script, "wait"):
        assert (workspace.directory / "mapped").read_text() == "new-old-"


def test_local_time(workspace, triple):
    source = PROGRAMS / "local_time.c"
    script = workspace.build_script(source, triple, FLAGS)
    zones = [
        "America/New_York",
        "Asia/Tokyo",
        "Australia/Sydney",
        "Asia/Kathmandu",
        "EST5EDT",
        "AAA3BBB,M3.2.0,M11.1.0",
        "UTC",
    ]
    env = {"TZ": "Europe/Berlin"}
    expected = workspace.run_native(source, zones, env=env)
    assert_same_output(workspace.run_script(script, zones, env=env), expected)
    assert_same_output(run_as_instance(workspace, script, zones, env=env), expected)
    # As in a browser, which has only Date and Intl.
    assert_same_output(
        run_as_instance(workspace, script, zones, env=env, prelude="delete process.getBuiltinModule"), expected
    )


def test_environment(workspace, triple):
    source = PROGRAMS / "environment.c"
    args = [os.fsdecode(text) for text in (b"a\xff", b"a\xfe", "a\ufffd".encode(), "\u00e9".encode() + b"\xc3")]
    env = {"BYTES": os.fsdecode(b"caf\xe9"), "LC_ALL": "C.UTF-8"}
    expected = workspace.run_native(source, args, flags=("-O0", "-w"), env=env)
    assert_same_output(workspace.run_script(workspace.build_script(source, triple, FLAGS), args, env=env), expected)


@pytest.mark.parametrize("target", ["asmjs", "js"])
def test_memory_option_limits_allocation(workspace, target):
    source = """
        #include <stdlib.h>
        void *volatile block;
        int main(void) {
            int megabytes = 0;
            while ((block = malloc(1 << 20))) megabytes++;
            return megabytes;
        }"""
    assert 88 <= workspace.run_script(workspace.build_script(source, WASM32, memory="100M", target=target)).status < 92


def test_std_async_without_threads_defers_if_the_policy_allows(workspace):
    source = r"""
        #include <cstdio>
        #include <future>
        #include <string>
        int main() {
            auto get_size = [](std::string text) { return int(text.size()); };
            auto either = std::launch::async | std::launch::deferred;
            std::printf("%d ", std::async(get_size, std::string(40, 'x')).get());
            std::printf("%d ", std::async(either, get_size, std::string(50, 'x')).get());
            try { (void)std::async(std::launch::async, [] {}); }
            catch (const std::system_error &error) { std::printf("%d", error.code().value() == EAGAIN); }
        }"""
    assert (
        workspace.run_script(
            workspace.build_script(workspace.write_file("async.cpp", source), WASM32, no_threads=True)
        ).text
        == "40 50 1"
    )
