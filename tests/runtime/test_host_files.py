"""Real files that the program shares with other processes and instances."""

import errno
import fcntl
import json
import ntpath
import os
import subprocess
import types

import pytest

from ll2js.linker import embed
from tests.harness import WASM32
from tests.runtime.support import PROGRAMS, run_with_library

INSTANTIATE = """
const instantiate = () => {
  const instance = create({ folders: { "/mount": "mounted" } });
  return (...commands) => commands.map((command) => instance.ccall("run_command", "number", ["string"], [command]));
};
"""


@pytest.fixture(scope="module")
def tool_ir(module_workspace):
    return module_workspace.compile_ir(PROGRAMS / "file_tool.c", WASM32)


@pytest.fixture(scope="module")
def tool_script(module_workspace, tool_ir):
    return module_workspace.translate_ir(tool_ir, exports=["main", "run_command"])


def start_tool(workspace, tool_script, *commands, node_flags=(), **settings):
    command = ["node", *node_flags, tool_script, *commands]
    return subprocess.Popen(command, cwd=workspace.directory, stderr=subprocess.PIPE, **settings)


def read_results(process, count):
    return [int(process.stderr.readline()) for _ in range(count)]


def run_tool(workspace, tool_script, *commands, **settings):
    """The result of each command. Anything else in stderr, such as a warning, fails the test."""
    with start_tool(workspace, tool_script, *commands, **settings) as process:
        return [int(line) for line in process.communicate(timeout=120)[1].splitlines()]


def test_locks_exclude_native_processes(workspace, tool_script):
    with workspace.write_file("data", "").open("r+b") as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        fcntl.lockf(file, fcntl.LOCK_SH, 1, 5)
        results = run_tool(
            workspace, tool_script, "create=data", "flock", "write_lock=5", "read_lock=5", "write_lock=6"
        )
        assert results == [0, -errno.EAGAIN, -errno.EAGAIN, 0, 0]
    commands = ["create=data", "flock", "write_lock=6", "select=0", "read=1"]
    with (
        start_tool(workspace, tool_script, *commands, stdin=subprocess.PIPE) as holder,
        (workspace.directory / "data").open("r+b") as file,
    ):
        assert read_results(holder, 3) == [0, 0, 0]
        for lock in (fcntl.flock, fcntl.lockf):
            with pytest.raises(BlockingIOError):
                lock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        holder.communicate()


def test_concurrent_updates_under_a_lock_are_not_lost(workspace, tool_script):
    for process in [start_tool(workspace, tool_script, "create=counter", "increment=3000") for _ in range(2)]:
        assert process.communicate(timeout=120)[1] == b"0\n0\n"
    assert int.from_bytes((workspace.directory / "counter").read_bytes(), "little") == 6000


def test_locks_exclude_other_instances(workspace, tool_script):
    workspace.write_file("mounted/data", "")
    script = f"""{INSTANTIATE}
    const first = instantiate(), second = instantiate(), EAGAIN = -{errno.EAGAIN};
    assert.deepEqual(first("open=/mount/data", "read_lock=1", "create=/mount/data", "write_lock=1"), [0, 0, 0, 0]);
    assert.deepEqual(second("create=/mount/data", "read_lock=1", "write_lock=2", "flock"), [0, EAGAIN, 0, 0]);
    assert.deepEqual(first("flock", "read_lock=2", "close"), [EAGAIN, EAGAIN, 0]);
    assert.deepEqual(second("write_lock=1"), [0]);
    """
    run_with_library(workspace, tool_script, script)


def test_calls_fail_where_the_host_lacks_them(workspace, tool_script):
    commands = ["create=data", "flock", "write_lock=0", "select=0", "nonblock", "poll=0", "select=1", "seek=3"]
    with (workspace.directory / "output").open("wb") as output:
        settings = {"node_flags": ["--no-experimental-ffi"], "stdin": subprocess.PIPE, "stdout": output}
        results = run_tool(workspace, tool_script, *commands, **settings)
    assert results == [0, -errno.ENOLCK, -errno.ENOLCK, 0, -errno.ENOSYS, -errno.ENOSYS, 1, -errno.ESPIPE]


def test_inherited_descriptors_share_their_file_offset(workspace, tool_script):
    with (
        workspace.write_file("input", "0123456789").open("rb") as source,
        (workspace.directory / "output").open("wb") as output,
    ):
        commands = ["seek=4", "read=2", "select=1", "write=abcd", "seek=1", "write=X", f"select={output.fileno()}"]
        settings = {"stdin": source, "stdout": output, "pass_fds": [output.fileno()]}
        assert run_tool(workspace, tool_script, *commands, "write=Y", **settings) == [
            4,
            2,
            1,
            4,
            1,
            1,
            output.fileno(),
            1,
        ]
        assert [os.lseek(file.fileno(), 0, os.SEEK_CUR) for file in (source, output)] == [6, 3]
    assert (workspace.directory / "output").read_text() == "aXYd"


def test_stdin_can_be_polled_and_stdout_closed(workspace, tool_script):
    commands = ["poll=10", "nonblock", "read=1", "select=1", "close", "select=0", "poll=-1", "read=9", "duplicate"]
    with start_tool(workspace, tool_script, *commands, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.read() == b""
        assert process.communicate(b"abc")[1].split() == b"0 0 -11 1 0 0 1 3 1022".split()


def test_directories_survive_a_rename_by_another_process(workspace, tool_script):
    workspace.write_file("logs/a", "old")
    workspace.write_file("logs/b", "old")
    commands = [
        "chdir=logs",
        "select=0",
        "read=1",
        f"getcwd={workspace.directory.resolve()}/moved",
        "open=.",
        "unlinkat=a",
    ]
    with start_tool(workspace, tool_script, *commands, stdin=subprocess.PIPE) as process:
        assert read_results(process, 2) == [0, 0]
        (workspace.directory / "logs").rename(workspace.directory / "moved")
        replacement = workspace.write_file("logs/a", "new")
        assert process.communicate()[1].split() == [b"0", b"1", b"0", b"0"]
    assert replacement.exists() and os.listdir(workspace.directory / "moved") == ["b"]


def test_a_directory_descriptor_stays_within_its_mount(workspace, tool_script):
    for name in "ab":
        workspace.write_file(f"mounted/logs/{name}", "")
    script = f"""{INSTANTIATE}
    const fs = require("fs"), run = instantiate();
    run("open=/mount/logs");
    fs.renameSync("mounted/logs", "mounted/moved");
    assert.deepEqual(run("unlinkat=a"), [0]);
    fs.renameSync("mounted/moved", "outside");
    assert.deepEqual(run("unlinkat=b"), [-{errno.ENOENT}]);
    """
    run_with_library(workspace, tool_script, script)
    assert os.listdir(workspace.directory / "outside") == ["b"]


def test_writes_under_an_embedded_directory_reach_the_disk_or_fail(workspace, tool_ir):
    source = workspace.write_file("source/in", "embedded").parent
    program = workspace.translate_ir(tool_ir, embed=[f"{source}@data", f"{source}@assets"])
    workspace.write_file("data/real", "")
    expected = {
        "create=data/out": 0,
        "write=42": 2,
        "list=data": 3,
        "open=data/in": 0,
        "read=99": 8,
        **dict.fromkeys(
            ["create=data/in", "create=assets/out", "mkdir=assets/sub", "unlinkat=/assets/in"], -errno.EROFS
        ),
        "open=assets/none": -errno.ENOENT,
        "chdir=assets": 0,
        "list=.": 1,
        "create=../beside": 0,
        "mkdir=../assets": 0,
        "create=saved": 0,
    }
    assert dict(zip(expected, run_tool(workspace, program, *expected), strict=True)) == expected
    assert (workspace.directory / "data/out").read_text() == "42"
    assert (workspace.directory / "beside").exists() and os.listdir(workspace.directory / "assets") == ["saved"]


def test_windows_paths_reach_the_host_intact(workspace, tool_script):
    mock = r"""
    const fs = require("fs"), { openSync, statSync } = fs, toReal = (path) => /^[A-Z]:/.test(path) ? "." : path;
    Object.defineProperty(process, "platform", { value: "win32" });
    fs.realpathSync.native = (path) => Buffer.from(path == "." ? "C:\\work" : path);
    fs.statSync = (path, settings) => statSync(/^\/proc/.test(path) ? "absent" : toReal(path), settings);
    fs.accessSync = () => {};
    fs.openSync = (path, ...rest) => {
      if (/in\.txt|nul$/.test(path)) fs.writeSync(1, JSON.stringify(path) + "\n");
      return openSync(toReal(path), ...rest);
    };
    """
    before = {r"D:\data\in.txt": r"D:\data\in.txt", "/D:/in.txt": "D:/in.txt", r"a\in.txt": r"a\in.txt"}
    before |= {r"\\server\share\in.txt": r"\\server\share\in.txt", "/dev/null": r"\\.\nul"}
    after = {"in.txt": r"E:\logs\in.txt", r"D:\in.txt": r"D:\in.txt", r"\in.txt": r"E:\in.txt"}
    commands = ["getcwd=/C:/work", *(f"open={path}" for path in before), r"chdir=E:\logs", "getcwd=/E:/logs"]
    settings = {"node_flags": ["--require", workspace.write_file("windows.cjs", mock)], "stdout": subprocess.PIPE}
    with start_tool(workspace, tool_script, *commands, *(f"open={path}" for path in after), **settings) as process:
        paths, results = process.communicate()
    assert [json.loads(line) for line in paths.splitlines()] == [*before.values(), *after.values()]
    assert [int(results.split()[index]) for index in (0, len(commands) - 1)] == [1, 1]


def test_windows_paths_are_embedded_under_their_drive(monkeypatch):
    monkeypatch.setattr(embed, "os", types.SimpleNamespace(path=ntpath))
    specifications = [r"D:\data", r"assets\fonts", "D:\\data\\in.txt@\\etc\\"]
    assert [embed._parse_specification(text)[1] for text in specifications] == [
        "/D:/data",
        "/assets/fonts",
        "/etc/in.txt",
    ]


def test_c_and_javascript_print_in_program_order(workspace):
    source = """
    #include <stdio.h>
    void say(int);
    int main(void) { for (int i = 0; i < 20000; i++) printf("c %d\\n", i), say(i); }
    """
    library = workspace.write_file("say.js", 'addToLibrary({ say: (n) => (n % 2 ? out : console.log)("js " + n) });')
    program = workspace.build_script(source, WASM32, js_libraries=[str(library)])
    assert workspace.run_script(program).text == "".join(f"c {i}\njs {i}\n" for i in range(20000))
