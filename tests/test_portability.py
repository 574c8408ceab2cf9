"""Windows, and a Node without asm.js flags, through mocks."""

import ntpath
import os
import shutil
import signal
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from ll2js import processes
from ll2js.cli import exit_status
from ll2js.drivers import response_files
from ll2js.linker import source_map
from ll2js.parse.metadata import MetadataReader
from ll2js.pipeline import parallel
from ll2js.sysroot import clang, toolchain

WINDOWS_OS = SimpleNamespace(path=ntpath, sep="\\", fsencode=os.fsencode, fsdecode=os.fsdecode)
WINDOWS_SYS = SimpleNamespace(platform="win32", stderr=sys.stderr)


def test_zig_has_the_executable_suffix(monkeypatch):
    monkeypatch.setattr(toolchain, "sys", WINDOWS_SYS)
    assert toolchain.get_tool_command("clang")[0].endswith("zig.exe")


def test_child_process_replaces_execv(monkeypatch):
    handlers = {}
    windows_signal = SimpleNamespace(SIGINT=signal.SIGINT, SIGTERM=signal.SIGTERM, signal=handlers.__setitem__)
    monkeypatch.setattr(processes, "sys", WINDOWS_SYS)
    monkeypatch.setattr(processes, "os", None)
    monkeypatch.setattr(processes, "signal", windows_signal)
    assert processes.replace_process([sys.executable, "-c", "import sys; sys.exit(len(sys.argv[1]))", 'a "b" c']) == 7
    with mock.patch("subprocess.Popen.send_signal") as send_signal:
        for number, handler in handlers.items():
            handler(number, None)
    send_signal.assert_called_once_with(signal.SIGTERM)


def test_broken_pipe_needs_no_sigpipe(monkeypatch):
    monkeypatch.delattr(signal, "SIGPIPE")
    monkeypatch.setattr(exit_status, "os", mock.Mock())
    monkeypatch.setattr(exit_status, "sys", mock.Mock())
    assert exit_status.run_command(mock.Mock(side_effect=BrokenPipeError)) == 141


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_work_is_serial_without_a_safe_fork(monkeypatch, platform):
    monkeypatch.setattr(parallel, "sys", SimpleNamespace(platform=platform))
    assert list(parallel.map_in_workers(lambda _: os.getpid(), [1], is_parallel=True)) == [(1, os.getpid())]


def test_response_file_keeps_backslashes(workspace, monkeypatch):
    monkeypatch.setattr(response_files, "os", WINDOWS_OS)
    path = workspace.write_file("flags.rsp", '-ID:\\include "D:\\my sources\\a.c"\r\n')
    assert response_files.ResponseFiles().read_arguments(path) == [r"-ID:\include", r"D:\my sources\a.c"]


def test_dependency_rule_keeps_backslashes():
    rule = b"rule: D:\\src\\a.c \\\r\n  D:\\my\\ headers\\a.h\r\n"
    assert clang.parse_prerequisites(rule) == [r"D:\src\a.c", r"D:\my headers\a.h"]


@pytest.mark.parametrize(
    ("file_name", "expected"),
    [
        (r"src\5Ca b.c", "../src/a%20b.c"),
        (r"D:\5Ca.c", "file:///D:/a.c"),
        (r"\5C\5Chost\5Cs\5Ca.c", "file://host/s/a.c"),
    ],
)
def test_source_map_names_files_on_any_drive(monkeypatch, file_name, expected):
    nodes = {"!1": "!DISubprogram(file: !2, line: 1)", "!2": rf'!DIFile(filename: "{file_name}", directory: "C:\5Cp")'}
    monkeypatch.setattr(source_map, "os", WINDOWS_OS)
    assert source_map._format_source_url(MetadataReader(nodes).find_location("!1").file, r"C:\p\build") == expected


def test_node_gets_no_asm_js_flags(workspace):
    """V8 15.8 refuses them. The preloaded script also checks the worker thread that recursive programs start."""
    workspace.write_file(
        "guard.cjs",
        """require("v8").setFlagsFromString = () => process.exit(9);
        if (/asm/.test(process.execArgv)) process.exit(9);""",
    )
    node = workspace.write_file("bin/node", f'#!/bin/sh\nexec "{shutil.which("node")}" --require ./guard.cjs "$@"\n')
    node.chmod(0o755)
    workspace.write_file(
        "a.c", "int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); } int main(int n, char **v) { return f(n + 6); }"
    )
    result = workspace.run_command("ll2js", "run", "a.c", "-g", env={"PATH": str(node.parent)})
    assert (result.status, result.stderr_text) == (13, "")
