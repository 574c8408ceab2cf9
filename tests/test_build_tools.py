"""Meson, ccache, nm and thin archives, used as the manual shows."""

import os
import sys

import pytest

from devkit import process
from tests.harness import SCRIPTS

ENVIRONMENT = {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
MESON_PROJECT = """
project('example', 'c')
assert(meson.get_compiler('c').sizeof('void *') == 4)
static = static_library('static', 'static.c')
shared = shared_library('shared', 'shared.c', version: '1.2.3', link_whole: static)
test('main', executable('main', 'main.c', link_with: [shared, static], dependencies: dependency('threads')))
"""


def run_tool(workspace, *command, **environment):
    return process.run_checked(command, cwd=workspace.directory, env=ENVIRONMENT | environment)


@pytest.mark.parametrize("is_cross", [False, True])
def test_meson(workspace, is_cross):
    workspace.write_file("meson.build", MESON_PROJECT)
    workspace.write_file("static.c", "int get_two(void) { return 2; }")
    workspace.write_file("shared.c", "int get_two(void); int get_four(void) { return 2 * get_two(); }")
    workspace.write_file("main.c", "int get_four(void); int main(void) { return get_four() != 4; }")
    meson = [sys.executable, "-m", "mesonbuild.mesonmain"]
    if is_cross:
        cross_file = workspace.run_command("ll2js", "paths", "meson").text.strip()
        run_tool(workspace, *meson, "setup", "build", "--buildtype=release", "--cross-file", cross_file)
    else:
        run_tool(workspace, *meson, "setup", "build", CC="ll2js-cc")
    assert "OK" in run_tool(workspace, *meson, "test", "-C", "build").text
    assert (workspace.directory / "build/main").read_bytes().startswith(b"#!/usr/bin/env node")


def test_thin_archive(workspace):
    workspace.write_file("main.ll", "declare i32 @f()\ndefine i32 @main() {\n %r = call i32 @f()\n ret i32 %r\n}")
    member = workspace.write_file("objects/Zoë f.ll", "define i32 @f() {\n ret i32 3\n}")
    (workspace.directory / "lib").mkdir()
    run_tool(workspace, "ll2js-ar", "rcT", "lib/libf.a", "objects/Zoë f.ll")
    run_tool(workspace, "ll2js-cc", "main.ll", "-Llib", "-lf", "-o", "main.js")
    assert workspace.run_script(workspace.directory / "main.js").status == 3

    result = workspace.run_command("ll2js", "main.ll", "lib/libf.a", "-o", member)
    assert "also an input" in result.stderr_text
    member.unlink()
    result = workspace.run_command("ll2js", "main.ll", "lib/libf.a", "-o", "main.js")
    assert "lib/libf.a(../objects/Zoë f.ll)" in result.stderr_text
    assert "a thin archive only names its members" in result.stderr_text


@pytest.mark.parametrize("driver", ["ll2js-cc", "ll2js-em++"])
def test_ccache(workspace, driver):
    workspace.write_file("main.c", '#include "value.h"\nint main(void) { return VALUE; }')
    settings = {"CCACHE_DIR": str(workspace.directory / "ccache")}
    objects = []
    for value in (1, 2, 1):
        workspace.write_file("value.h", f"#define VALUE {value}\n")
        run_tool(workspace, "ccache", driver, "-O2", "-MD", "-MF", "main.d", "-c", "main.c", "-o", "main.o", **settings)
        assert "value.h" in (workspace.directory / "main.d").read_text()
        objects.append((workspace.directory / "main.o").read_bytes())
    assert objects[0] == objects[2] != objects[1]
    lines = run_tool(workspace, "ccache", "--print-stats", **settings).text.splitlines()
    counters = {name: int(count) for name, count in map(str.split, lines)}
    assert (counters["cache_miss"], counters["direct_cache_hit"] + counters["preprocessed_cache_hit"]) == (2, 1)


def test_nm(workspace):
    source = """
    int total = 1, get_external(void);
    __attribute__((weak)) int get_optional(void);
    static int get_local(void) { return get_external() + get_optional(); }
    __attribute__((weak)) const char *get_default(void) { return "text"; }
    int get_total(void) { return get_local(); }
    """
    run_tool(workspace, "ll2js-cc", "-c", workspace.write_file("total.c", source))
    run_tool(workspace, "ll2js-ar", "rc", "libtotal.a", "total.o")
    assert run_tool(workspace, "ll2js-nm", "-B", "total.o").text.splitlines() == [
        "00000000 W get_default",
        "         U get_external",
        "00000000 t get_local",
        "         w get_optional",
        "00000000 T get_total",
        "00000000 D total",
    ]
    words = run_tool(workspace, "ll2js-nm", "-g", "--defined-only", "libtotal.a").text.split()
    assert words[::3] == ["libtotal.a(total.o):", "get_default", "get_total", "total"]


def test_assembly_for_another_processor_is_an_empty_object(workspace):
    workspace.write_file(
        "loop.S", "/* A fast loop. */\n#if defined(__x86_64__) || !defined(__ASSEMBLER__)\nret\n#endif\n"
    )
    run_tool(workspace, "ll2js-cc", "-pedantic", "-Werror", "-MMD", "-c", "loop.S")
    assert run_tool(workspace, "ll2js-nm", "loop.o").text == ""
    assert (workspace.directory / "loop.d").read_text().startswith("loop.o:")
    result = workspace.run_command("ll2js-cc", "--target=x86_64-linux-gnu", "-c", "loop.S")
    assert "assembly cannot run in JavaScript" in result.stderr_text
