"""Compare programs with threads against their native builds: Rust, i386 and AArch64 IR, and the stress test.

    python -m suites threads [--seeds COUNT]

Needs rustc and g++.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from devkit import compilers, engines, process
from devkit.cache import ROOT
from devkit.compilers import SCRIPTS

RUST_SOURCE = Path(__file__).with_name("channels.rs")
STRESS_SOURCE = ROOT / "tests" / "threads" / "programs" / "stress.cpp"
POSIX_SOURCE = STRESS_SOURCE.with_name("posix.c")
TARGETS = ("asmjs", "js")
ENGINE_NAMES = ("node", "jsc", "qjs")


def check_rust(directory: Path) -> Iterator[tuple[str, bool]]:
    """Yield the name and the verdict of each run of the Rust program, which is built in `directory`."""
    flags = ["-O", "-Clto=fat", "-Cpanic=abort", "--emit=llvm-ir,link"]
    process.run_checked(["rustc", *flags, RUST_SOURCE, "--out-dir", directory])
    expected = process.run_checked([directory / "channels"])
    for target in TARGETS:
        script = directory / f"channels-{target}.js"
        process.run_checked([SCRIPTS / "ll2js", directory / "channels.ll", "--target", target, "-o", script])
        yield f"Rust, {target}", process.run(engines.ENGINES["node"].get_command(script)) == expected


def check_triples(directory: Path) -> Iterator[tuple[str, bool]]:
    """Yield the name and the verdict of the POSIX test from each other triple. It is built in `directory`."""
    process.run_checked(["gcc", "-w", POSIX_SOURCE, "-o", directory / "posix"])
    expected = process.run_checked([directory / "posix"])
    for triple in (compilers.I386, compilers.AARCH64):
        ir = compilers.compile_ir(POSIX_SOURCE, directory / f"{triple}.ll", triple, ["-O2", "-w"])
        for target in TARGETS:
            script = directory / f"{triple}-{target}.js"
            process.run_checked([SCRIPTS / "ll2js", ir, "--target", target, "-o", script])
            yield f"POSIX, {triple}, {target}", process.run(engines.ENGINES["node"].get_command(script)) == expected


def check_stress(directory: Path, seed_count: int) -> Iterator[tuple[str, bool]]:
    """Yield the name and the verdict of the stress test for each of `seed_count` seeds. It is built in `directory`."""
    process.run_checked(["g++", "-std=c++20", "-O1", STRESS_SOURCE, "-o", directory / "stress"])
    for target in TARGETS:
        script = directory / f"stress-{target}.js"
        options = ["--target", target, "--memory", "256M"]
        process.run_checked([SCRIPTS / "ll2js-c++", "-std=c++20", "-O2", STRESS_SOURCE, *options, "-o", script])
        for seed in map(str, range(seed_count)):
            # The last line identifies the schedule, which natively varies.
            expected = process.run_checked([directory / "stress", seed]).text.splitlines()[:-1]
            outputs = {process.run(engines.ENGINES[name].get_command(script, [seed])).text for name in ENGINE_NAMES}
            yield f"stress, {target}, seed {seed}", [text.splitlines()[:-1] for text in outputs] == [expected]


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m suites threads", description=__doc__)
    parser.add_argument("--seeds", type=int, default=5, help="the number of seeds (default: %(default)s)")
    seed_count = parser.parse_args(argv).seeds
    has_failed = False
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        for check in (check_rust(directory), check_triples(directory), check_stress(directory, seed_count)):
            for run_name, has_passed in check:
                print(f"{run_name}: {'equal to native' if has_passed else 'FAILED'}", flush=True)
                has_failed |= not has_passed
    return int(has_failed)
