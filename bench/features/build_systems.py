"""Time Meson, CMake, ccache and Cargo on a small and a large project, with the commands of the manual."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from devkit import process
from devkit.compilers import SCRIPTS
from ll2js.sysroot.toolchain import CMAKE_FILE

UNIT_COUNTS = (2, 20)
"""The numbers of C files in the library, and of crates that the Rust program depends on."""
_MESON_PROJECT = """
project('example', 'c')
test('main', executable('main', 'main.c', link_with: static_library('units', {sources})))
"""
_CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.20)
project(example C)
file(GLOB sources unit*.c)
add_library(units ${sources})
add_executable(main main.c)
target_link_libraries(main units)
"""
_C_UNIT = """
#include <stdio.h>
int measure{index}(double value) {{ return snprintf(0, 0, "%.{index}f", value); }}
"""
_RUST_UNIT = """
pub fn measure(value: f64) -> usize {{
    let counts: std::collections::BTreeMap<_, _> = format!("{{value:.{index}}}").char_indices().collect();
    counts.len()
}}
"""
_PACKAGE = '[package]\nname = "{name}"\nversion = "1.0.0"\nedition = "2021"\n'
_PROFILE = '[profile.release]\nlto = "fat"\npanic = "abort"\n'


def _write_projects(directory: Path, unit_count: int) -> None:
    indices = range(unit_count)
    rust_sum = " + ".join(f"unit{index}::measure(1.5)" for index in indices)
    files = {
        "meson.build": _MESON_PROJECT.format(sources=[f"unit{index}.c" for index in indices]),
        "CMakeLists.txt": _CMAKE_PROJECT,
        "main.c": "".join(f"int measure{index}(double);\n" for index in indices)
        + f"int main(void) {{ return !({' + '.join(f'measure{index}(1.5)' for index in indices)}); }}",
        "Cargo.toml": f"{_PACKAGE.format(name='app')}{_PROFILE}[dependencies]\n"
        + "".join(f'unit{index} = {{ path = "unit{index}" }}\n' for index in indices),
        "src/main.rs": f'fn main() {{ println!("{{}}", {rust_sum}) }}',
    }
    for index in indices:
        files[f"unit{index}.c"] = _C_UNIT.format(index=index)
        files[f"unit{index}/Cargo.toml"] = _PACKAGE.format(name=f"unit{index}")
        files[f"unit{index}/src/lib.rs"] = _RUST_UNIT.format(index=index)
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text, encoding="utf-8")


def _time_steps(directory: Path, unit_count: int) -> Iterator[tuple[str, float]]:
    _write_projects(directory, unit_count)
    environment = {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}", "CCACHE_DIR": str(directory / "ccache")}

    def time_commands(*commands: process.Command, **variables: str) -> float:
        return sum(
            process.run_checked(command, cwd=directory, env=environment | variables).seconds for command in commands
        )

    def get_ninja_command(name: str) -> list[str]:
        return ["ninja", "-j1", "-C", name]

    meson = [sys.executable, "-m", "mesonbuild.mesonmain"]
    setup = [*meson, "setup", "--buildtype=release"]
    cross_file = process.run_checked([SCRIPTS / "ll2js", "paths", "meson"]).text.strip()
    yield "Meson and gcc, for comparison: set up", time_commands([*setup, "gcc"], CC="gcc")
    yield "Meson and gcc, for comparison: build", time_commands(get_ninja_command("gcc"))
    yield "Meson, cross file: set up", time_commands([*setup, "cross", "--cross-file", cross_file])
    yield "Meson, cross file: build", time_commands(get_ninja_command("cross"))
    yield "Meson, cross file: test", time_commands([*meson, "test", "-C", "cross"])
    yield "Meson and ccache: set up", time_commands([*setup, "cached"], CC="ccache ll2js-cc")
    yield "Meson and ccache: build", time_commands(get_ninja_command("cached"))
    yield (
        "Meson and ccache: rebuild",
        time_commands([*get_ninja_command("cached"), "clean"], get_ninja_command("cached")),
    )
    yield (
        "CMake: configure",
        time_commands(["cmake", "-B", "cmake", "--toolchain", CMAKE_FILE, "-DCMAKE_BUILD_TYPE=Release"]),
    )
    yield "CMake: build", time_commands(["cmake", "--build", "cmake"])
    cargo = "cargo rustc --offline --release --jobs=1 --bin app -- --emit=llvm-ir=app.ll"
    yield "Cargo: build", time_commands(cargo.split())
    yield "Cargo: translate", time_commands([SCRIPTS / "ll2js", "app.ll", "-o", "app.js"])
    yield "Cargo: run", time_commands(["node", "app.js"])


def report_build_systems(directory: Path) -> Iterator[str]:
    """Build the projects in `directory`, and yield the lines of a table of the times."""
    yield f"| Seconds | {' | '.join(f'{count} units' for count in UNIT_COUNTS)} |"
    yield "|---|" + "--:|" * len(UNIT_COUNTS)
    columns = [_time_steps(directory / f"project-{count}", count) for count in UNIT_COUNTS]
    for steps in zip(*columns, strict=True):
        yield f"| {steps[0][0]} | {' | '.join(f'{seconds:.2f}' for _, seconds in steps)} |"
