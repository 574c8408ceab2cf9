"""ll2js-cc and the other drivers, used as build systems use them."""

import os
import re
import shutil

import pytest

from devkit import process
from ll2js.drivers.command_line import CommandLine
from ll2js.drivers.linker_flags import parse_linker_arguments
from ll2js.drivers.response_files import UsageError
from ll2js.sysroot.toolchain import CMAKE_FILE
from tests.harness import SCRIPTS

MAIN = '#include <stdio.h>\n#include "twice.h"\nint main(void) { printf("%d %s", twice(21), WORD); }'


@pytest.fixture
def project(workspace):
    workspace.write_file("main.c", MAIN)
    workspace.write_file("include/twice.h", "int twice(int);")
    workspace.write_file("twice.c", "int twice(int n) { return 2 * n; }")
    workspace.write_file("unused.c", "int missing(void); int unused(void) { return missing(); }")
    return workspace


def run_successfully(workspace, *command):
    result = workspace.run_command(*command)
    assert (result.status, result.stderr_text) == (0, "")
    return result.text


def test_arguments_are_split_among_clang_linker_and_translator():
    command_line = CommandLine(
        """-O3 -g -fPIC -pthread -D A=1 -I x a.c -Wl,-z,now,--whole-archive -lb --export @names --target js
        -L d -op""".split()
    )
    assert command_line.clang_arguments == ["-O3", "-g", "-D_REENTRANT", "-DA=1", "-I", "x"]
    assert command_line.translator_arguments == ["-O2", "-DA=1", "--export=@names", "--target=js"]
    request = parse_linker_arguments(command_line)
    assert [(item.path, state.whole_archive) for item, state in request.inputs] == [("a.c", False), ("b", True)]
    assert (command_line.output_path, request.library_directories, command_line.stop_flag) == ("p", ["d"], None)


@pytest.mark.parametrize("arguments", [["-o"], ["@missing"], ["-Wl,--wrap"]])
def test_bad_command_line(arguments):
    with pytest.raises(UsageError):
        parse_linker_arguments(CommandLine(arguments))


def test_compile_archive_link_and_run(project):
    project.write_file("flags.rsp", "\ufeff-Iinclude\r\n'-DWORD=\"two words\"'\r\n")
    run_successfully(project, "ll2js-cc", "-c", "-O2", "-fPIC", "twice.c", "unused.c")
    run_successfully(project, "ll2js-ar", "rc", "libtwice.a", "twice.o", "unused.o")
    run_successfully(project, "ll2js-ranlib", "libtwice.a")
    run_successfully(project, "ll2js-cc", "@flags.rsp", "-MD", "-MF", "main.d", "-c", "main.c", "-o", "main.o")
    assert "include/twice.h" in (project.directory / "main.d").read_text()
    run_successfully(project, "ll2js-cc", "-shared", "-Wl,-soname,libshared.so", "libtwice.a", "-o", "libshared.so")
    run_successfully(project, "ll2js-cc", "main.o", "-L.", "-lshared", "-lm", "-pthread", "-o", "program")
    assert process.run([project.directory / "program"]).text == "42 two words"


def test_shared_libraries_run_every_constructor_once_and_before_their_users(workspace):
    for name in ("base", "unnamed", "upper", "static", "spare", "main"):
        start = f'__attribute__((constructor)) static void start(void) {{ printf("{name} "); }}'
        workspace.write_file(f"{name}.c", f"#include <stdio.h>\n{start}\nstruct named {{ int n; }} in_{name};")
    workspace.write_file("uses.c", "extern int in_base, in_static; int uses(void) { return in_base + in_static; }")
    workspace.write_file("start.c", "int uses(void); int main(void) { return uses(); }")
    run_successfully(workspace, "ll2js-cc", "-c", "static.c", "spare.c")
    run_successfully(workspace, "ll2js-ar", "rc", "libstatic.a", "static.o", "spare.o")
    run_successfully(workspace, "ll2js-cc", "-shared", "base.c", "unnamed.c", "-o", "libbase.so")
    run_successfully(
        workspace, "ll2js-cc", "-shared", "upper.c", "uses.c", "-L.", "-lstatic", "-lbase", "-o", "libupper.so"
    )
    for libraries in (["-lupper", "-lbase"], ["-lbase", "-lupper"]):
        run_successfully(workspace, "ll2js-cc", "main.c", "start.c", "-L.", *libraries, "-o", "program")
        assert process.run([workspace.directory / "program"]).text == "base unnamed upper static main "


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-lnothing"], "cannot find -lnothing"),
        ([], "twice"),
        (["x.S"], "assembly"),
        (["-o", "main.c"], "also an input"),
    ],
)
def test_failed_link_fails_and_writes_nothing(project, arguments, message):
    result = project.run_command("ll2js-cc", "-Iinclude", '-DWORD=""', "main.c", *arguments)
    assert result.status != 0
    assert message in result.stderr_text
    assert not (project.directory / "a.out").exists()
    assert (project.directory / "main.c").read_text() == MAIN


def test_compiler_queries(workspace):
    assert "clang version" in run_successfully(workspace, "ll2js-cc", "--version")
    assert "#define __ll2js__ 1" in run_successfully(workspace, "ll2js-c++", "-dM", "-E", "-x", "c++", "-")


@pytest.mark.skipif(not shutil.which("cmake"), reason="cmake is not installed")
def test_cmake_configures_builds_and_tests(project):
    project.write_file(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.21)
        project(example C)
        include(CheckTypeSize)
        check_type_size("long long" WIDTH)
        add_library(twice SHARED twice.c)
        add_executable(main main.c)
        target_include_directories(main PRIVATE include)
        target_compile_definitions(main PRIVATE WORD="${WIDTH} ${UNIX} ${CMAKE_C_COMPILER_ID} ${CMAKE_SIZEOF_VOID_P}")
        target_link_libraries(main twice)
        enable_testing()
        add_test(NAME main COMMAND main)
        """,
    )
    process_options = {"cwd": project.directory, "env": {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}}
    process.run_checked(["cmake", "-B", "build", "--toolchain", CMAKE_FILE], **process_options)
    process.run_checked(["cmake", "--build", "build"], **process_options)
    assert "42 8 TRUE Clang 4" in process.run_checked(["ctest", "--test-dir", "build", "-V"], **process_options).text


def test_source_map_leaves_code_without_debug_information_unmapped(workspace):
    workspace.write_file(
        "mapped.c", "int crash(int);\nint main(int count, char **values) {\n  return crash(count) + 1;\n}"
    )
    workspace.write_file("unmapped.c", "int crash(int x) { if (x) __builtin_trap(); return 0; }")
    run_successfully(workspace, "ll2js-cc", "-c", "unmapped.c")
    run_successfully(workspace, "ll2js-cc", "-O0", "mapped.c", "unmapped.o", "-gsource-map", "-o", "out.js")
    trace = process.run(["node", "--enable-source-maps", "out.js"], cwd=workspace.directory).stderr_text
    assert re.findall(r"at (\S+) \(.*mapped\.c:(\d+)", trace) == [("_main", "3")]
    assert re.search(r"at _crash \(.*out\.js", trace)
