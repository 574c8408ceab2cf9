"""Check that time and memory grow in proportion to the input, and that input beyond the limits is refused quickly.

Each shape is translated at one size and at ten times that. The programs are then run, and must exit as computed here.
"""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench import builds
from bench.programs import PROGRAMS
from devkit import compilers, engines, process

SIZE_FACTOR = 10
MAX_COST_FACTOR = 20
"""The permitted growth of time and memory when the input grows by `SIZE_FACTOR`. A quadratic step gives 100."""
MAX_REJECTION_SECONDS, MAX_REJECTION_BYTES = 10, 4 << 30

_MASK = 0xFFFFFFFF
_MAIN_HEADER = "@seed = global i32 1\ndefine i32 @main() {\nentry:\n  %v0 = load volatile i32, ptr @seed\n"

Sample = tuple[list[str], list[str], int]
"""The texts, the command's options, and the status that the program exits with."""


def _format_return(value: str) -> str:
    return f"  %status = and i32 {value}, 63\n  ret i32 %status\n}}\n"


def generate_diamonds(block_count: int) -> Sample:
    """One function of `block_count` blocks: a chain of if-else diamonds."""
    lines, value = [_MAIN_HEADER], 1
    for n in range(block_count // 3):
        lines.append(
            f"  %low{n} = and i32 %v{n}, 4\n  %c{n} = icmp eq i32 %low{n}, 0\n  br i1 %c{n}, label %a{n}, label %b{n}\n"
            f"a{n}:\n  %x{n} = add i32 %v{n}, {n}\n  store volatile i32 %x{n}, ptr @seed\n  br label %j{n}\n"
            f"b{n}:\n  %y{n} = mul i32 %v{n}, 3\n  br label %j{n}\n"
            f"j{n}:\n  %v{n + 1} = phi i32 [ %x{n}, %a{n} ], [ %y{n}, %b{n} ]\n"
        )
        value = (value * 3 if value & 4 else value + n) & _MASK
    return ["".join(lines) + _format_return(f"%v{block_count // 3}")], [], value & 63


def generate_early_exits(block_count: int) -> Sample:
    """One function whose `block_count` blocks may each branch to the exit block, so they nest that deep."""
    lines = [_MAIN_HEADER, "  br label %b0\n"]
    for n in range(block_count):
        lines.append(
            f"b{n}:\n  %s{n} = load volatile i32, ptr @seed\n  %t{n} = add i32 %s{n}, {block_count - 8}\n"
            f"  %c{n} = icmp eq i32 %t{n}, {n}\n  br i1 %c{n}, label %out, label %b{n + 1}\n"
        )
    incoming = ", ".join(f"[ {n}, %b{n} ]" for n in range(block_count + 1))
    lines.append(f"b{block_count}:\n  br label %out\nout:\n  %r = phi i32 {incoming}\n")
    return ["".join(lines) + _format_return("%r")], [], (block_count - 7) & 63


def generate_switch(block_count: int) -> Sample:
    """One function: a switch with `block_count` cases."""
    table = "".join(f"    i32 {n * 3}, label %b{n}\n" for n in range(block_count))
    lines = [
        _MAIN_HEADER,
        f"  %key = mul i32 %v0, {(block_count - 5) * 3}\n  switch i32 %key, label %out [\n{table}  ]\n",
    ]
    lines += (f"b{n}:\n  store volatile i32 {n * 7}, ptr @seed\n  br label %out\n" for n in range(block_count))
    lines.append("out:\n  %r = load volatile i32, ptr @seed\n")
    return ["".join(lines) + _format_return("%r")], [], (block_count - 5) * 7 & 63


def generate_sqlite_copies(copy_count: int) -> Sample:
    """`copy_count` copies of the benchmark's SQLite as optimised x86-64 IR, each with its own names and one export."""
    texts = [path.read_text() for path in builds.build_ir(PROGRAMS["sqlite"], "x86-64", "2")]
    renamed = [re.sub(r"@(sqlite3\w*|main)\b", rf"@\1_{copy}", text) for copy in range(copy_count) for text in texts]
    exports = ",".join(f"main_{copy}" for copy in range(copy_count))
    return [*renamed, "define i32 @main() local_unnamed_addr {\n  ret i32 0\n}\n"], ["--export", exports], 0


SHAPES: dict[str, tuple[Callable[[int], Sample], int]] = {
    "diamonds": (generate_diamonds, 10_000),
    "exits": (generate_early_exits, 10_000),
    "cases": (generate_switch, 10_000),
    "sqlite": (generate_sqlite_copies, 1),
}
BEYOND_LIMITS: dict[str, Callable[[], str]] = {
    "an i8000000 division": lambda: (
        _MAIN_HEADER + "  %a = sext i32 %v0 to i8000000\n  %b = udiv i8000000 %a, 7\n  ret i32 0\n}"
    ),
    "arrays nested 1,000,000 deep": lambda: f"@g = global {'[1 x ' * 10**6}i8{']' * 10**6} zeroinitializer",
    "constants nested 1,000,000 deep": lambda: f"@g = global i32 {'add (i32 1, i32 ' * 10**6}1{')' * 10**6}",
    "a type of 2^100 fields": lambda: (
        "".join(f"%t{n} = type {{ %t{n + 1}, %t{n + 1} }}\n" for n in range(100))
        + f"%t100 = type i8\n{_MAIN_HEADER}  %p = alloca %t0\n  ret i32 0\n}}"
    ),
    "a vector of 2^31 elements": lambda: "@g = global <2147483648 x i8> splat (i8 1)",
    "a terabyte of data": lambda: (
        f"@g = global [{1 << 40} x i8] zeroinitializer\n{_MAIN_HEADER}"
        "  store volatile ptr @g, ptr @seed\n  ret i32 0\n}"
    ),
}


def measure_translation(directory: Path, texts: list[str], options: list[str]) -> tuple[int, float, int]:
    """Translate `texts` with `options` in `directory`. Return the exit status, CPU seconds and peak bytes."""
    paths = [directory / f"{index}.ll" for index in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    with (directory / "errors").open("wb") as errors:
        command = [compilers.SCRIPTS / "ll2js", *paths, *options, "-o", directory / "out.js"]
        child = subprocess.Popen(list(map(str, command)), stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return child.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss << 10


def _check_linear_growth(directory: Path, name: str) -> bool:
    shape, base = SHAPES[name]
    costs = []
    for size in (base, base * SIZE_FACTOR):
        texts, options, expected = shape(size)
        status, seconds, memory = measure_translation(directory, texts, options)
        result = None if status else process.run(["node", directory / "out.js"], timeout=600)
        is_correct = result is not None and result.status == expected and not result.stderr
        failure = (
            ""
            if is_correct
            else f"  FAILED: {(result.stderr_text if result else (directory / 'errors').read_text())[-500:]}"
        )
        if is_correct and (asm_error := engines.find_asm_error((directory / "out.js").read_text("utf-8"))):
            is_correct, failure = False, f"  FAILED: {asm_error}"
        print(f"{name:10} {size:8,} {seconds:8.1f} s {memory >> 20:6,} MB{failure}", flush=True)
        if not is_correct:
            return False
        costs.append((seconds, memory))
    return all(large <= small * MAX_COST_FACTOR for small, large in zip(*costs, strict=True))


def _check_rejection(directory: Path, name: str) -> bool:
    status, seconds, memory = measure_translation(directory, [BEYOND_LIMITS[name]()], [])
    print(f"{name:32} status {status} {seconds:6.1f} s {memory >> 20:6,} MB", flush=True)
    is_limit = "error[limit]" in (directory / "errors").read_text()
    return status == 1 and is_limit and seconds < MAX_REJECTION_SECONDS and memory < MAX_REJECTION_BYTES


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m suites scale", description=__doc__)
    parser.add_argument("--only", action="append", choices=[*SHAPES, "limits"])
    selected = parser.parse_args(argv).only or [*SHAPES, "limits"]
    with tempfile.TemporaryDirectory() as temporary:
        directory = Path(temporary)
        measure_translation(directory, *generate_diamonds(3)[:2])  # The C library may still have to be built.
        failed = [name for name in SHAPES if name in selected and not _check_linear_growth(directory, name)]
        failed += [name for name in BEYOND_LIMITS if "limits" in selected and not _check_rejection(directory, name)]
    for name in failed:
        print(f"FAILED: {name}")
    return 1 if failed else 0
