import os
import signal
import subprocess

import pytest

from devkit import process
from tests.frontend.test_linking import make_archive, make_constant_function
from tests.harness import SCRIPTS

MAIN = make_constant_function("main", 7)
ECHO = r"""
#include <stdio.h>
#include <stdlib.h>
#include "status.h"
int main(int argc, char **argv) {
    printf("%s %s %c", argv[argc - 1], getenv("WORD"), getchar());
    fputs("aside", stderr);
    return STATUS + EXTRA;
}
"""
SPIN = '#include <stdio.h>\nint main() { puts("up"); fflush(stdout); for (volatile int i;; i++); }'


def test_the_default_output_is_named_after_the_first_input(workspace):
    workspace.write_file("dir/prög.ll", MAIN)
    assert workspace.run_command("ll2js", "dir/prög.ll") == process.ProcessResult(0, b"")
    assert sorted(os.listdir(workspace.directory / "dir")) == ["prög.js", "prög.ll"]
    assert workspace.run_command("ll2js", "run", "dir/prög.js").status == 7


def test_stdin_to_stdout(workspace):
    assert (
        workspace.run_script(workspace.run_command("ll2js", "-", "-o", "-", "-O0", stdin=MAIN.encode()).text).status
        == 7
    )


def test_export_lists_whole_archives_and_the_files_beside_the_output(workspace):
    workspace.write_file(
        "lib.a",
        make_archive(
            f=make_constant_function("f", 1), g=make_constant_function("g", 2), h=make_constant_function("h", 3)
        ),
    )
    workspace.write_file("names", "\ufeffg # the second\r\n\r\nh\r\n")
    options = ["--export", "f", "--export=@names", "-g", "--dts", "--dump", "f", "--memory", "16M", "--stack", "64k"]
    assert workspace.run_command("ll2js", "--whole-archive", "lib.a", *options, "-o", "lib.js").status == 0
    assert {"lib.js", "lib.js.map", "lib.d.ts", "lib.js.html"} <= set(os.listdir(workspace.directory))
    assert workspace.run_script(
        'var m = require("./lib.js")(); console.log(m._f(), m._g(), m._h(), m.HEAP8.length)'
    ).text == ("1 2 3 16777216\n")


def test_failure_preserves_the_previous_output(workspace):
    workspace.write_file("a.ll", MAIN.replace("ret", "rat"))
    workspace.write_file("a.js", "earlier")
    result = workspace.run_command("ll2js", "a.ll")
    assert result.status == 1
    assert result.stderr_text.startswith(
        "a.ll:2:3: error[syntax]: expected an instruction, found 'rat'\n  rat i32 7\n  ^"
    )
    assert {path.name: path.read_text() for path in workspace.directory.glob("*.js")} == {"a.js": "earlier"}
    assert len(os.listdir(workspace.directory)) == 2


@pytest.mark.parametrize(
    ("args", "status", "expected_message"),
    [
        ([], 2, "no input"),
        (["a.ll", "--frobnicate"], 2, "--frobnicate"),
        (["a.ll", "--memory", "much"], 2, "not a size"),
        (["a.ll", "-o", "a.ll"], 2, "would replace"),
        (["a.ll", "-g", "-o", "-"], 2, "second file"),
        (["run", "a.ll", "--timeout", "0"], 2, "seconds"),
        (["paths", "nowhere"], 2, "cmake"),
        (["b.ll"], 1, "b.ll: error[input]: cannot read"),
        (["."], 1, "directory"),
        (["a.ll", "-o", "no/a.js"], 1, "directory does not exist"),
    ],
)
def test_usage_errors(workspace, args, status, expected_message):
    workspace.write_file("a.ll", MAIN)
    result = workspace.run_command("ll2js", *args)
    assert result.status == status
    assert expected_message in result.stderr_text and "Traceback" not in result.stderr_text
    assert (workspace.directory / "a.ll").read_text() == MAIN


def test_missing_node_gives_a_one_line_error(workspace):
    result = workspace.run_command(
        "ll2js", "run", workspace.write_file("a.ll", MAIN), env={"PATH": str(workspace.directory)}
    )
    assert (result.status, len(result.stderr_text.splitlines())) == (1, 1)
    assert "Node" in result.stderr_text


def test_auxiliary_commands(workspace):
    assert os.path.isfile(workspace.run_command("ll2js", "paths", "cmake").text.rstrip("\n"))
    assert workspace.run_command("ll2js", "paths", "cache", env={"LL2JS_CACHE": "/some/where"}).text == "/some/where\n"
    workspace.write_file("t.js", "#if ON\nvar x = {{{ N }}};\n#endif\n")
    assert (
        workspace.run_command("ll2js", "preprocess", "t.js", "-DON", "-D", "N=4").text.split() == "var x = 4;".split()
    )
    assert (
        "gzipped" in workspace.run_command("ll2js", "size", workspace.write_file("a.ll", MAIN), "-o", "size.html").text
    )
    assert "<html" in (workspace.directory / "size.html").read_text()


def test_run_forwards_io_and_rebuilds_after_a_header_change(workspace):
    def run(code):
        workspace.write_file("my headers/status.h", f"#define STATUS {code}\n")
        args = ["run", "echo.c", "-I", "my headers", "-DEXTRA=10", "-std=c11", "-msse2", "--", "--", "-o"]
        result = workspace.run_command("ll2js", *args, stdin=b"!", env={"WORD": "word"})
        assert (result.status, result.text, result.stderr_text) == (code + 10, "-o word !", "aside")

    workspace.write_file("echo.c", ECHO)
    run(1)
    run(2)
    run(1)


def test_run_caches_the_translation(workspace):
    args = ["run", workspace.write_file("a.ll", MAIN)]
    imported = [workspace.run_command("ll2js", *args, env={"PYTHONPROFILEIMPORTTIME": "1"}) for _ in range(2)]
    assert [(run.status, "ll2js.pipeline" in run.stderr_text) for run in imported] == [(7, True), (7, False)]


@pytest.mark.parametrize("options", [[], ["--timeout", "100"]])
def test_run_stops_on_ctrl_c_and_leaves_no_process(module_workspace, options):
    command = [SCRIPTS / "ll2js", "run", module_workspace.write_file("spin.c", SPIN), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, process_group=0) as running:
        assert running.stdout.readline() == b"up\n"
        running.send_signal(signal.SIGINT)
        assert running.wait(30) in (-signal.SIGINT, 130)
    with pytest.raises(ProcessLookupError):
        os.killpg(running.pid, 0)


def test_run_times_out(module_workspace):
    result = module_workspace.run_command(
        "ll2js", "run", module_workspace.write_file("spin.c", SPIN), "--timeout", "0.3"
    )
    assert result.status == 124
    assert "timed out after 0.3 s" in result.stderr_text
