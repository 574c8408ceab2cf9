"""No output replaces an input, and `ll2js run` never runs a stale or corrupt build."""

import os

import pytest

from ll2js import sysroot
from ll2js.cli import arguments, program_cache
from tests.frontend.test_linking import make_constant_function

FILES = {
    "a.c": '#include "a.h"\nint main(void) { return VALUE; }',
    "a.h": "#define VALUE 0\n",
    "a.ll": make_constant_function("main", 0),
    "data/in.txt": "data",
    "flags.rsp": "-O1",
    "names": "main",
    "lib.js": '#include "part.js"\n',
    "part.js": "addToLibrary({});\n",
    "out.js.map": make_constant_function("other", 0),
    "out.d.ts": "addToLibrary({});\n",
    "exports.map": "{ global: *; };",
}


@pytest.mark.parametrize(
    "command",
    [
        "ll2js-cc -c a.c -o a.c",
        "ll2js-cc -E a.c -o symlink",
        "ll2js-cc -S a.c -o hardlink",
        "ll2js-cc -c a.c -o a.h",
        "ll2js-cc -c a.c -MD -MF a.h",
        "ll2js-cc -c a.c -Wp,-MD,a.c",
        "ll2js-cc -c a.c @flags.rsp -o flags.rsp",
        "ll2js-cc -S a.ll",
        "ll2js-cc a.c -o a.h",
        "ll2js-cc a.c -Wl,-o,a.c",
        "ll2js-cc a.c --embed data -o data/in.txt",
        "ll2js-cc -shared a.c -Wl,--version-script=exports.map -o exports.map",
        "ll2js-cc -shared a.c -L. -l:a.ll -o a.ll",
        "ll2js a.ll --export @names -o names",
        "ll2js a.ll --js-library lib.js -o part.js",
        "ll2js a.ll out.js.map -g -o out.js",
        "ll2js a.ll --js-library out.d.ts --dts -o out.js",
        "ll2js size a.ll --embed data/in.txt -o data/in.txt",
    ],
)
def test_output_never_replaces_an_input(workspace, command):
    for name, text in FILES.items():
        workspace.write_file(name, text)
    (workspace.directory / "symlink").symlink_to("a.c")
    (workspace.directory / "hardlink").hardlink_to(workspace.directory / "a.c")
    result = workspace.run_command(*command.split())
    assert (result.status, "also an input" in result.stderr_text) == (2, True), result.stderr_text
    assert {name: (workspace.directory / name).read_text() for name in FILES} == FILES


def test_earlier_outputs_are_replaced(workspace):
    for name in ("a.c", "a.h"):
        workspace.write_file(name, FILES[name])
    for _ in range(2):
        assert workspace.run_command("ll2js-cc", "-c", "a.c", "-MD").status == 0
        assert workspace.run_command("ll2js-cc", "-E", "a.c", "-o", "a.i").status == 0


PROGRAM = r"""
#include <stdio.h>
#include <system.h>
#include "shadowed.h"
#if __has_include("optional.h")
#define OPTIONAL 2
#else
#define OPTIONAL 1
#endif
int get_value(void);
int main(void) {
    int embedded = getc(fopen("/data/link/file", "r")), added = fopen("/data/link/added", "r") ? 2 : 1;
    printf("%d%d%d%c%d%d", SYSTEM, SHADOWED, OPTIONAL, embedded, added, get_value());
}
"""


def test_run_detects_every_change(workspace):
    def run_program():
        command = "run main.c -O0 -I first -I second --embed data --js-library lib.js".split()
        return workspace.run_command("ll2js", *command, env={"C_INCLUDE_PATH": "system"}).text

    workspace.write_file("main.c", PROGRAM)
    workspace.write_file("lib.js", FILES["lib.js"])
    workspace.write_file("second/shadowed.h", "#define SHADOWED 1")
    workspace.write_file("data/other", "")
    (workspace.directory / "data/link").symlink_to("../real")
    edits = {
        "system/system.h": "#define SYSTEM 2",
        "first/shadowed.h": "#define SHADOWED 2",
        "optional.h": "",
        "real/file": "2",
        "real/added": "",
        "part.js": "addToLibrary({ get_value: function () { return 2; } });",
    }
    # Each edit of an existing file keeps its size and modification time.
    for name in ("system/system.h", "real/file", "part.js"):
        os.utime(workspace.write_file(name, edits[name].replace("2", "1")), (1000, 1000))
    assert run_program() == "111111"
    for count, (name, text) in enumerate(edits.items(), 1):
        os.utime(workspace.write_file(name, text), (1000, 1000))
        assert run_program() == ("2" * count).ljust(6, "1"), name


def test_run_rebuilds_a_corrupt_entry(workspace, monkeypatch, tmp_path):
    monkeypatch.setattr(sysroot, "get_cache_directory", lambda: tmp_path / "cache")
    parser = arguments.create_parser("run", "", "")
    arguments.add_options(parser, "run")
    args = arguments.parse_with_inputs(
        parser, [str(workspace.write_file("a.ll", make_constant_function("main", 7))), "-g", "-O0"], ""
    )
    program_cache.ensure_program(args, [])
    contents = {path: path.read_bytes() for path in (tmp_path / "cache").rglob("*") if path.is_file()}
    assert len(contents) == 4
    for path, corrupt in zip(contents, (b"", b"[1, {}]", b"7", b"\xff"), strict=True):
        path.write_bytes(corrupt)
        assert workspace.run_script(tmp_path / program_cache.ensure_program(args, [])).status == 7
        assert {path: path.read_bytes() for path in contents} == contents
