"""The directory of `ll2js paths emscripten`, with CMake and with a configure script."""

import os
import sys
from pathlib import Path

import pytest

from devkit import process

CMAKE_LISTS = """
cmake_minimum_required(VERSION 3.16)
project(sample C)
if(NOT EMSCRIPTEN OR NOT UNIX OR EMSCRIPTEN_VERSION VERSION_LESS 4 OR NOT CMAKE_SIZEOF_VOID_P EQUAL 4)
  message(FATAL_ERROR "unexpected toolchain")
endif()
find_path(BIND_DIRECTORY emscripten/bind.h PATHS ENV EMSCRIPTEN PATH_SUFFIXES system/include NO_CMAKE_FIND_ROOT_PATH)
include_directories(${BIND_DIRECTORY})
find_library(HOST_LIBRARY m)
if(HOST_LIBRARY)
  message(FATAL_ERROR "found ${HOST_LIBRARY}")
endif()
add_library(numbers STATIC numbers.c)
em_link_js_library(numbers numbers.js)
add_executable(main main.c)
target_link_libraries(main numbers m)
target_link_options(main PRIVATE "SHELL:-s EXIT_RUNTIME=1" "SHELL:-s EXPORTED_FUNCTIONS=['_main','_malloc']")
enable_testing()
add_test(NAME main COMMAND main)
set_tests_properties(main PROPERTIES PASS_REGULAR_EXPRESSION "^42")
"""
CONFIGURE = r"""
echo '#include <stdio.h>
int main(void) { return fprintf(fopen("size", "w"), "%zu", sizeof(long)) < 0; }' > probe.c
$CC probe.c -sMODULARIZE && ./a.out && cat size
echo 'int absent(void); int main(void) { return absent(); }' > probe.c
$CC probe.c -sERROR_ON_UNDEFINED_SYMBOLS=0 2> /dev/null || echo " absent"
$CC -c probe.c && $AR rc probe.a probe.o && $NM -g probe.a | grep ' [TU] [am]'
$LD --help | grep -c ': supported targets:.* elf'
"""


@pytest.fixture
def directory(workspace):
    return Path(workspace.run_command("ll2js", "paths", "emscripten").text.removesuffix("\n"))


def test_cmake_project_builds_and_passes_its_test(workspace, directory):
    workspace.write_file("CMakeLists.txt", CMAKE_LISTS)
    workspace.write_file(
        "numbers.c", "#include <emscripten.h>\nint get_half(void); int get_number(void) { return 2 * get_half(); }"
    )
    workspace.write_file("numbers.js", "addToLibrary({ get_half: () => 21 });")
    workspace.write_file(
        "main.c", '#include <stdio.h>\nint get_number(void); int main() { printf("%d", get_number()); }'
    )
    script = "emcmake cmake -B build && emmake cmake --build build && ctest --test-dir build"
    environment = {"PATH": f"{directory}{os.pathsep}{os.environ['PATH']}"}
    process.run_checked(["sh", "-c", script], cwd=workspace.directory, env=environment)
    assert (workspace.directory / "build/main.js").is_file()


def test_configure_probes_run_as_native_programs(workspace, directory):
    result = process.run([directory / "emconfigure", "sh", "-c", CONFIGURE], cwd=workspace.directory)
    assert result.text == "4 absent\n         U absent\n00000000 T main\n1\n", result.stderr_text


def test_tools_run_from_python_and_report_errors(directory):
    assert process.run([sys.executable, directory / "emcc.py", "-dumpmachine"]).text == "wasm32-unknown-emscripten\n"
    assert process.run([directory / "emmake", "--help"]).text.startswith("usage: emmake")
    result = process.run([directory / "emmake", "./absent"])
    assert result.status == 1 and "cannot run ./absent" in result.stderr_text
