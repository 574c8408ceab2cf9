"""Linker flags. Each expected output is also checked against gcc and GNU ld where they are installed."""

import os
import shutil
import sys

import pytest

from devkit import process
from ll2js.drivers.command_line import CommandLine
from ll2js.drivers.linker_flags import parse_linker_arguments
from ll2js.drivers.response_files import UsageError
from ll2js.sysroot.toolchain import CMAKE_FILE
from tests.harness import SCRIPTS, Workspace


def format_constructor(text):
    return f'#include <stdio.h>\n__attribute__((constructor)) static void start(void) {{ printf("{text} "); }}\n'


SOURCES = {
    "main": format_constructor("main") + "int main(void) { return 0; }",
    "plugin": format_constructor("plugin") + "int plugin;",
    "other": format_constructor("other") + "int other;",
    "caller": '#include <stdio.h>\nint get_value(void); int main(void) { printf("%d", get_value()); }',
    "one": "int get_value(void) { return 1; }",
    "two": "int get_value(void) { return 2; }",
    "three": "int get_three(void) { return 3; }",
    "wrapper": "int __real_get_value(void); int __wrap_get_value(void) { return 10 + __real_get_value(); }",
    "forwarder": "int get_value(void); int forward(void) { return get_value(); }",
    "hidden": '__attribute__((visibility("hidden"))) int get_value(void) { return 4; }',
    "both": """#include <stdio.h>
        int forward(void); int get_value(void) { return 9; }
        int main(void) { printf("%d %d", get_value(), forward()); }""",
    "entry": """#include <stdio.h>
        int __real_main(int, char **);
        int __wrap_main(int count, char **values) { printf("wrapped "); return __real_main(count, values); }""",
    "allocator": """#include <stdio.h>
        #include <stdlib.h>
        void *__real_malloc(size_t), *volatile block;
        void *__wrap_malloc(size_t size) { printf("malloc(%zu)", size); return __real_malloc(size); }
        int main(void) { block = malloc(12); return !block; }""",
    "recursive": """#include <stdio.h>
        int descend(int n) { volatile char frame[1 << 20]; frame[0] = 1; return n ? descend(n - 1) + frame[0] : 0; }
        int main(void) { printf("%d", descend(20)); }""",
}
ARCHIVES = {"libplugin.a": "plugin.o", "libother.a": "other.o", "libutil.a": "plugin.o", "libthree.a": "three.o"}
SHARED_LIBRARIES = {
    "libother.so": "other.o -z defs",
    "libopen.so": "forwarder.o one.o -Wl,--no-undefined",
    "libhidden.so": "forwarder.o hidden.o",
    "libscript.so": "forwarder.o one.o -Wl,-version-script -Wl,exports.map -Wl,-soname -Wl,libscript.so",
    "libsymbolic.so": "forwarder.o one.o -Wl,-Bsymbolic",
    "libwrapped.so": "forwarder.o wrapper.o -Wl,--wrap=get_value",
    "libforced.so": "-u plugin libplugin.a",
}
CASES = [
    ("main.o libplugin.a", "main "),
    ("-Wl,--whole-archive,libplugin.a,--no-whole-archive main.o", "plugin main "),
    ("main.o -uplugin -Xlinker --require-defined -Xlinker other libplugin.a libother.a", "main plugin other "),
    ("main.o -Wl,--push-state,--whole-archive libplugin.a -Wl,--pop-state libother.a", "main plugin "),
    ("main.o -L. -Wl,--whole-archive -lutil -Wl,--no-whole-archive -lm", "main plugin "),
    ("main.o -Wl,@linker.rsp", "main plugin "),
    ("main.o -L. -Wl,--no-as-needed -lother", "other main "),
    ("main.o -L. -Wl,--as-needed -lother", "main "),
    ("main.o -L. -Wl,--no-as-needed,-Bstatic -lother -Wl,-Bdynamic", "main "),
    ("main.o -Wl,--no-as-needed libforced.so", "plugin main "),
    ("caller.o one.o wrapper.o -Wl,--wrap,get_value", "11"),
    ("allocator.o -Wl,--wrap=malloc", "malloc(12)"),
    ("caller.o one.o entry.o -Wl,--wrap=main", "wrapped 1"),
    ("caller.o -Wl,--defsym=get_value=get_three -Wl,--start-group libthree.a -Wl,--end-group", "3"),
    ("caller.o two.o one.o -z muldefs", "2"),
    ("both.o libopen.so", "9 9"),
    ("both.o libhidden.so", "9 4"),
    ("both.o libscript.so", "9 1"),
    ("both.o libsymbolic.so", "9 1"),
    ("both.o libwrapped.so", "9 19"),
    ("main.o -Wl,-O1,--gc-sections,-z,relro,-znow,--build-id=sha1,-rpath,/x,-E,--hash-style=gnu -s -pipe", "main "),
]


@pytest.fixture(scope="module", params=["gcc", "ll2js-cc"])
def link(request, tmp_path_factory):
    """A function that links in a directory of objects and libraries, and returns the result and the program."""
    if request.param == "gcc" and (sys.platform != "linux" or not shutil.which("gcc")):
        pytest.skip("gcc and GNU ld are not installed")
    compiler, archiver = ("gcc", "ar") if request.param == "gcc" else (SCRIPTS / "ll2js-cc", SCRIPTS / "ll2js-ar")
    workspace = Workspace(tmp_path_factory.mktemp("link"))
    paths = [workspace.write_file(f"{name}.c", text) for name, text in SOURCES.items()]
    workspace.write_file(
        "exports.map", "\ufeff" * (compiler != "gcc") + "V1 { /* comment */ global: forw*; local: *; };\r\n"
    )
    workspace.write_file("linker.rsp", "--undefined plugin\n'libplugin.a'\n")
    process.run_checked([compiler, "-c", "-fPIC", *paths], cwd=workspace.directory)
    for name, member in ARCHIVES.items():
        process.run_checked([archiver, "rcs", name, member], cwd=workspace.directory)
    for name, arguments in SHARED_LIBRARIES.items():
        process.run_checked([compiler, "-shared", *arguments.split(), "-o", name], cwd=workspace.directory)

    def run_link(arguments):
        (workspace.directory / "a.out").unlink(missing_ok=True)
        return process.run([compiler, *arguments.split()], cwd=workspace.directory), workspace.directory / "a.out"

    return run_link


@pytest.mark.parametrize(("arguments", "expected"), CASES)
def test_flag_takes_effect(link, arguments, expected):
    result, program = link(arguments)
    assert result.status == 0, result.stderr_text
    assert process.run([program], cwd=program.parent, env={"LD_LIBRARY_PATH": "."}).text == expected


@pytest.mark.parametrize(
    "flag",
    [
        "--bogus",
        "-sINITIAL_MEMORY=1GB",
        "-fno-such-feature",
        "-framework Foundation",
        "-Wl,--bogus",
        "-Wl,--pop-state",
        "-Wl,--require-defined=missing",
        "-Wl,--defsym=alias=missing",
        "-Wl,--version-script=missing.map",
        "-Wl,--version-script=main.c",
        "-Wl,missing.a",
        "-shared forwarder.o -Wl,-z,defs",
        "-Wl,--hash-style=bogus",
    ],
)
def test_probe_of_an_invalid_flag_fails(link, flag):
    result, program = link(f"main.o {flag}")
    assert result.status in (1, 2), result.stderr_text
    assert not program.exists()


@pytest.mark.parametrize(
    "flag", ["-Tscript.ld", "-Wl,-Map=out.map", "-Wl,--defsym=a=0x10", "-Wl,-z,bogus", "-Wl,-omagic", "-Wl,-init,f"]
)
def test_unsupported_flag_is_rejected(flag):
    with pytest.raises(UsageError, match="linker option"):
        parse_linker_arguments(CommandLine([flag]))


def test_stack_size_and_entry_point(workspace):
    workspace.write_file("main.c", SOURCES["recursive"])
    assert workspace.run_command("ll2js-cc", "main.c", "-Wl,-z,stack-size=0x2000000").status == 0
    assert process.run([workspace.directory / "a.out"]).text == "20"
    assert "entry point descend" in workspace.run_command("ll2js-cc", "main.c", "-e", "descend").stderr_text
    assert workspace.run_command("ll2js-cc", "-c", "main.c", "-Wl,--bogus").status == 0
    assert workspace.run_command("ll2js-cc", "-Wl,--version").text.startswith("ll2js ")


@pytest.mark.skipif(not (shutil.which("cmake") and shutil.which("pkg-config")), reason="needs cmake and pkg-config")
def test_cmake_links_whole_archives_and_finds_only_our_packages(workspace):
    host_package = process.run_checked(["pkg-config", "--list-all"]).text.partition(" ")[0] or "zlib"
    workspace.write_file("prefix/lib/pkgconfig/ours.pc", "Name: ours\nDescription: ours\nVersion: 1\n")
    for name in ("main", "plugin", "other"):
        workspace.write_file(f"{name}.c", SOURCES[name])
    workspace.write_file(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.24)
        project(example C)
        include(CheckLinkerFlag)
        check_linker_flag(C "-Wl,--no-such-flag" BOGUS)
        check_linker_flag(C "LINKER:--gc-sections" KNOWN)
        find_package(PkgConfig)
        pkg_check_modules(HOST {host_package})
        pkg_check_modules(OURS ours)
        message(STATUS "bogus=${{BOGUS}} known=${{KNOWN}} host=${{HOST_FOUND}} ours=${{OURS_FOUND}}")
        add_library(plugin STATIC plugin.c)
        add_library(other STATIC other.c)
        add_executable(main main.c)
        target_link_libraries(main "$<LINK_LIBRARY:WHOLE_ARCHIVE,plugin>" "$<LINK_GROUP:RESCAN,other>")
        """,
    )
    settings = {"cwd": workspace.directory, "env": {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}}
    command = [
        "cmake",
        "-B",
        "build",
        "--toolchain",
        CMAKE_FILE,
        f"-DCMAKE_PREFIX_PATH={workspace.directory / 'prefix'}",
    ]
    assert "bogus= known=1 host= ours=1" in process.run_checked(command, **settings).text
    process.run_checked(["cmake", "--build", "build"], **settings)
    assert process.run([workspace.directory / "build" / "main"]).text == "main plugin "
