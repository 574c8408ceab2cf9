"""Programs with threads, against their native builds."""

from pathlib import Path

import pytest

from devkit import process
from tests.harness import WASM32, X86_64

PROGRAMS = Path(__file__).parent / "programs"


def run_with_gcc(workspace, source):
    """Cancellation and `pthread_exit` follow glibc, so the oracle is the system's compiler and library."""
    executable = workspace.directory / "native"
    process.run_checked(["gcc", "-w", source, "-o", executable])
    return process.run([executable], cwd=workspace.directory)


@pytest.mark.parametrize(("triple", "target", "engine"), [(WASM32, "asmjs", "node"), (X86_64, "js", "duk")])
def test_posix_and_c11_threads(workspace, triple, target, engine):
    source = PROGRAMS / "posix.c"
    script = workspace.build_script(source, triple, ("-O2", "-w"), target=target)
    expected = run_with_gcc(workspace, source)
    actual = workspace.run_script(script, engine=engine)
    assert (actual.status, actual.text) == (0, expected.text), actual.stderr_text


def test_cxx_threads(workspace):
    script = workspace.build_script(PROGRAMS / "standard_library.cpp", WASM32, ("-O2", "-std=c++20"))
    # This is what the program prints when g++ builds it.
    assert workspace.run_script(script).text.splitlines() == [
        "constructor 7",
        "statics 1126 2 1 10",
        "futures 1 42 from a task",
        "synchronization 3210 3 12 0",
        "stopped (01) (01)",
        "rethrown",
        "destroyed by pthread_exit",
        "destroyed by cancellation",
    ]
    uncaught = workspace.run_script(script, ["throw"])
    assert uncaught.status == 134
    assert "std::logic_error: nobody catches this" in uncaught.stderr_text


def compute_token_total(seed):
    """The sum of the tokens that a round of `stress.cpp` sends."""
    total = 0
    for index in range(0, 1000, 2):
        state = (seed + index * 7919 + 1) % 2**32
        for _ in range(4):
            state = (state * 1664525 + 1013904223) % 2**32
            total += state >> 8
    return total


def test_thousand_threads_lose_and_leak_nothing(workspace):
    script = workspace.build_script(PROGRAMS / "stress.cpp", WASM32, ("-O2", "-std=c++20"), target="js", memory="256M")
    results = [workspace.run_script(script, ["5"], engine=engine) for engine in ("node", "jsc", "qjs")]
    *lines, schedule = results[0].text.splitlines()
    totals = map(compute_token_total, (5, 6))
    assert lines == [*(f"sent {total}, received {total}" for total in totals), "errors 0"], results[0].stderr_text
    assert schedule.startswith("schedule ")
    assert results[1:] == results[:1] * 2, "the schedule must be the same in every engine"
