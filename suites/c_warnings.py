"""Check that ll2js's own C and C++ compiles without warnings under `-Wall -Wextra -Werror`, for every ABI.

Each file is parsed with the flags of its build unit, and no code is generated. Sources and headers from `ziglang`,
patched or not, are treated as system headers. The real builds disable warnings, so that none can fail for a user.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ll2js.sysroot import cxx, targets, threads, toolchain, units
from ll2js.sysroot.cache import Unit

WARNING_FLAGS = ("-fsyntax-only", "-Wall", "-Wextra", "-Werror")
PROJECT_HEADER_PREFIXES = ("libc/", "abi/")
"""The prefixes by which patched musl sources include ll2js's headers."""


def convert_flags(flags: tuple[str, ...]) -> list[str]:
    """Return `flags` with warnings enabled, and with exactly the third-party include directories as system ones."""
    converted = [*WARNING_FLAGS, *(f"--no-system-header-prefix={prefix}" for prefix in PROJECT_HEADER_PREFIXES)]
    remaining = iter(flags)
    for flag in remaining:
        if flag in ("-idirafter", "-iquote", "-cxx-isystem") or flag.startswith("-I"):
            directory = flag[2:] if flag.startswith("-I") else next(remaining)
            if Path(directory).is_relative_to(toolchain.C_SOURCE_DIRECTORY):
                converted += ["-I", directory]
            else:
                converted += [flag if flag in ("-idirafter", "-cxx-isystem") else "-isystem", directory]
        elif flag != "-w":
            converted.append(flag)
    return converted


def generate_commands(unit: Unit, build_directory: Path) -> Iterator[list[str]]:
    """Yield the commands that check `unit`, to be run in `build_directory`. Sources with equal flags share one."""
    sources_by_flags: dict[tuple[str, ...], list[str]] = {}
    for source, flags in unit.generate_sources(build_directory):
        if source.is_relative_to(toolchain.C_SOURCE_DIRECTORY):
            sources_by_flags.setdefault(flags, []).append(str(source))
        elif not source.is_absolute():
            # A patched source is included as a system header, so only the ll2js headers that it uses are checked.
            wrapper = build_directory / f"include_{source}"
            wrapper.write_text(f"#include <{source}>\n", encoding="utf-8")
            sources_by_flags.setdefault(flags, []).append(str(wrapper))
    for flags, sources in sources_by_flags.items():
        yield [*toolchain.get_tool_command("clang"), *convert_flags((*unit.flags, *flags)), *sources]


def check_target(target: targets.Target) -> list[str]:
    """Return the diagnostics of each failed command for `target`."""
    all_units = [
        *units.get_project_units(target, True),
        *units.get_project_units(target, False),
        threads.create_thread_unit(target),
    ]
    failures = []
    for unit in {unit.inputs: unit for unit in (*all_units, cxx.get_cxx_units(target)[0])}.values():
        with tempfile.TemporaryDirectory() as directory:
            for command in generate_commands(unit, Path(directory)):
                process = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)
                if process.returncode:
                    failures.append(f"{target.triple}, {unit.title}:\n{process.stderr}")
    return failures


def main(argv: list[str]) -> int:
    argparse.ArgumentParser(prog="python -m suites c_warnings", description=__doc__).parse_args(argv)
    all_targets = dict.fromkeys(target for _, target in targets.TRIPLE_PATTERNS)
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        failures = [failure for result in pool.map(check_target, all_targets) for failure in result]
    print(*failures, f"{len(all_targets)} ABIs checked, {len(failures)} commands failed", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
