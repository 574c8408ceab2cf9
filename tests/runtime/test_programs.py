"""A translated program, as each engine starts it."""

import gzip
import subprocess

import pytest

import ll2js
from tests.harness import WASM32
from tests.runtime.support import run_with_library

HELLO = '#include <stdio.h>\nint main(void) { puts("hello"); }'
PROGRAM_SOURCE = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static int (*volatile indirect_call)(int);
static int recurse(int n) { return n ? indirect_call(n - 1) + 1 : 0; }
int main(int argc, char **argv) {
  indirect_call = recurse;
  if (!strcmp(argv[1], "copy")) for (int c; (c = getchar()) >= 0;) putchar(c);
  if (!strcmp(argv[1], "yes")) for (;;) puts("y");
  if (!strcmp(argv[1], "recurse")) printf("%d", recurse(atoi(argv[2])));
  if (!strcmp(argv[1], "seek")) fseek(stdin, -2, SEEK_END), putchar(getchar());
  if (!strcmp(argv[1], "show")) printf("%s %s", argv[2], getenv("NAME") ? getenv("NAME") : "unset");
  if (!strcmp(argv[1], "exhaust")) { for (void *volatile p; (p = malloc(1 << 20));); abort(); }
  return !strcmp(argv[1], "fail") * 42;
}
"""


@pytest.fixture(scope="module")
def program_path(module_workspace):
    return module_workspace.build_script(PROGRAM_SOURCE, WASM32, memory="16M")


def test_node_provides_streams_arguments_environment_and_status(workspace, program_path):
    data = bytes(range(256)) * 1000
    assert workspace.run_script(program_path, ["copy"], stdin=data).stdout == data
    assert workspace.run_script(program_path, ["show", "é b"], env={"NAME": "ü"}).text == "é b ü"
    assert workspace.run_script(program_path, ["recurse", "400000"]).text == "400000"
    assert workspace.run_script(program_path, ["fail"]).status == 42
    with workspace.write_file("input", "abcd").open() as stdin:
        assert (
            subprocess.run(["node", program_path, "seek"], stdin=stdin, capture_output=True, timeout=60).stdout == b"c"
        )


@pytest.mark.parametrize(("limit_flag", "expected"), [("-Ss", "400000"), ("-s", "worker 400000")])
def test_only_a_hard_stack_limit_needs_a_worker(workspace, program_path, limit_flag, expected):
    preload = 'require("worker_threads").isMainThread || require("fs").writeSync(1, "worker ");'
    command = ["node", "--require", workspace.write_file("preload.cjs", preload), program_path, "recurse", "400000"]
    shell = ["sh", "-c", f'ulimit {limit_flag} 8192 && exec "$@"', "sh"]
    assert subprocess.run([*shell, *command], capture_output=True, text=True, timeout=60).stdout == expected


def test_failures_report_the_cause(workspace, program_path):
    for args, message in [(["recurse", "-1"], "stack overflow"), (["exhaust"], "--memory")]:
        result = workspace.run_script(program_path, args)
        assert result.status == 134 and message in result.stderr_text and len(result.stderr_text) < 300


def test_a_closed_pipe_ends_the_program(program_path):
    with subprocess.Popen(["node", program_path, "yes"], stdout=subprocess.PIPE) as child:
        assert child.stdout.read(2) == b"y\n"
        child.stdout.close()
        assert child.wait(60) == 141


@pytest.mark.parametrize("engine", ["jsc", "qjs", "spidermonkey", "hermes"])
def test_other_shells_pass_arguments_and_report_failure(workspace, program_path, engine):
    assert workspace.run_script(program_path, ["show", "é"], engine=engine).text == "é unset\n"
    assert workspace.run_script(program_path, ["fail"], engine=engine).status != 0


def test_loading_a_program_runs_nothing(workspace, program_path):
    script = """
    const bytes = [], m = create({ stdout: (byte) => bytes.push(byte), stdin: new Uint8Array([255, 0]) });
    assert.deepStrictEqual([m.callMain(["copy"]), m.callMain(["fail"]), bytes], [0, 42, [255, 0]]);
    create().callMain(["show", "a"]);
    """
    assert run_with_library(workspace, program_path, script) == "a unset\n"


def test_hello_world_is_small_and_runs_in_each_output_format(workspace):
    source = workspace.compile_ir(HELLO, WASM32)
    program = workspace.translate_ir(source, optimize="s", executable=True)
    assert len(gzip.compress(program.read_bytes())) < 3584
    assert workspace.run_script(workspace.translate_ir(source, memory="16M"), engine="duk").text == "hello\n"
    module = workspace.translate_ir(source, output="hello 100%.mjs")
    workspace.write_file("package.json", '{"type": "module"}')
    assert [workspace.run_script(script).text for script in (program, module)] == ["hello\n"] * 2
    assert (
        workspace.run_script('import create from "./hello 100%25.mjs"; console.log(typeof create);').text
        == "function\n"
    )


def test_data_that_does_not_fit_is_an_error(workspace):
    ir = "@big = global [20000000 x i8] zeroinitializer"
    with pytest.raises(ll2js.Error, match="--memory"):
        workspace.translate_ir(ir, exports=["big"], memory="16M")


def test_a_trap_shows_the_c_line(workspace):
    source = workspace.write_file(
        "é crash.c", "void crash(void) {\n\n  __builtin_trap();\n}\nint main(void) {\n  crash();\n}\n"
    )
    assert (
        workspace.run_command(
            "ll2js", workspace.compile_ir(source, WASM32, ("-g",)), "-g", "-O0", "-o", "out.js"
        ).status
        == 0
    )
    result = workspace.run_script(
        workspace.directory / "out.js", engine="node-noasm", env={"NODE_OPTIONS": "--enable-source-maps"}
    )
    assert result.status == 134 and "é crash.c:3" in result.stderr_text and "é crash.c:6" in result.stderr_text


@pytest.mark.parametrize("engine", ["node", "qjs"])
def test_malloc_can_use_all_of_a_fixed_heap(workspace, engine):
    source = """
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            int count = 0, intact = 0, *volatile blocks[100];
            for (; (blocks[count] = malloc(1 << 20)); count++) blocks[count][1000] = count;
            for (int i = 0; i < count; i++) intact += blocks[i][1000] == i;
            printf("%d %d\\n", count > 50 && count < 56, intact == count);
        }"""
    assert workspace.run_script(workspace.build_script(source, WASM32, memory="64M"), engine=engine).text == "1 1\n"
