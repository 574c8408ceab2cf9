"""The C library behaves as glibc does natively, on every triple."""

import gzip
from pathlib import Path

import pytest

import ll2js
from tests.harness import AARCH64, APPLE, I386, WASI, WASM32, X86_64

PROGRAMS = Path(__file__).parent / "programs"
RUN_OPTIONS = {"args": ["argument"], "stdin": b"one\ntwo\n", "env": {"GREETING": "hello"}}
FORTIFIED = ("-D_FORTIFY_SOURCE=2", "-fstack-protector-all", "-D_FILE_OFFSET_BITS=64")


@pytest.mark.parametrize(
    ("program", "target", "flags"),
    [
        ("iso.c", WASM32, ()),
        ("iso.c", X86_64, FORTIFIED),
        ("iso.c", I386, ()),
        ("iso.c", APPLE, ()),
        ("iso.c", WASI, ("-D_WASI_EMULATED_PROCESS_CLOCKS",)),
        ("strings.c", WASM32, ("-fno-builtin",)),
        ("strings.c", X86_64, ("-fno-builtin",)),
        ("glibc.c", WASM32, ()),
        ("glibc.c", AARCH64, ()),
        ("files.c", WASM32, ()),
        ("files.c", AARCH64, FORTIFIED),
        ("files.c", I386, ()),
        ("files.c", WASI, ()),
        ("posix.c", WASM32, ()),
        ("posix.c", X86_64, ()),
        ("posix.c", I386, FORTIFIED),
    ],
)
def test_matches_native(workspace, program, target, flags):
    expected = workspace.run_native(PROGRAMS / program, flags=("-O2", "-w"), **RUN_OPTIONS)
    actual = workspace.run_script(
        workspace.build_script(PROGRAMS / program, target, ("-O2", "-w", *flags)), **RUN_OPTIONS
    )
    assert actual.text == expected.text, actual.stderr_text
    assert actual.status == expected.status


def test_allocations_do_not_overlap_and_exhaustion_is_reported(workspace, triple):
    assert (
        workspace.run_script(workspace.build_script(PROGRAMS / "allocator.c", triple, memory="16M", stack="1M")).text
        == "ok\n"
    )


def test_unsupported_calls_set_errno(workspace):
    source = """
        #include <errno.h>
        #include <pthread.h>
        #include <stdlib.h>
        #include <unistd.h>
        int main(void) {
            pthread_t thread;
            return fork() == -1 && errno == ENOSYS && pthread_create(&thread, 0, 0, 0) == EAGAIN && !system(0);
        }"""
    assert workspace.run_script(workspace.build_script(source, WASM32, no_threads=True)).status == 1


def test_failed_assertion_reports_its_location(workspace):
    result = workspace.run_script(
        workspace.build_script("#include <assert.h>\nint main(int n, char **v) { assert(n > 5); }", WASM32)
    )
    assert result.status == 134
    assert ".c:2: main: Assertion `n > 5' failed." in result.stderr_text


def test_function_with_another_abi_is_a_link_error(workspace):
    with pytest.raises(ll2js.Error, match="not available for arm64-apple"):
        workspace.build_script('#include <sys/stat.h>\nint main(void) { struct stat s; return stat("x", &s); }', APPLE)


@pytest.mark.parametrize(("call", "limit"), [('puts("hello")', 3584), ('printf("hello %d\\n", 1)', 7168)])
def test_hello_world_is_small(workspace, call, limit):
    script = workspace.build_script(f"#include <stdio.h>\nint main(void) {{ {call}; }}", WASM32, ("-Os",), optimize="s")
    assert len(gzip.compress(script.read_bytes())) < limit
