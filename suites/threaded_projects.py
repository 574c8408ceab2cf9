"""The projects of `suites.builds` that use threads. The oracles are the system's `zstd` and `xz`."""

import random
import re
from collections.abc import Sequence

lazy from suites import builds

_INPUT_SIZE = 3 << 20


def _write_input(project: builds.Project) -> bytes:
    """Write seeded text that compresses as prose does to `input.txt`, and return it."""
    generator = random.Random(1)
    words = [generator.randbytes(generator.randint(1, 5)).hex() for _ in range(3000)]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    text = " ".join(generator.choices(words, weights, k=_INPUT_SIZE // 4)).encode()[:_INPUT_SIZE]
    (project.directory / "input.txt").write_bytes(text)
    return text


def _compare_compressor(project: builds.Project, program: str, native: str, option_sets: Sequence[str]) -> str:
    """Require that `program` compresses as `native` does with each of `option_sets`, and decompresses the result."""
    versions = {
        re.findall(r"\d+\.\d+\.\d+", project.run(command, "--version").text)[0] for command in (program, native)
    }
    project.require(len(versions) == 1, f"the system's {native} must have the version of the source, not {versions}")
    text = _write_input(project)
    for options in option_sets:
        for command, output in ((native, "expected"), (program, "actual")):
            project.run("sh", "-c", f"{command} {options} <input.txt >{output}")
        expected, actual = ((project.directory / name).read_bytes() for name in ("expected", "actual"))
        project.require(actual == expected, f"the output of {native} {options} differs from native")
        project.run("sh", "-c", f"cat actual | {program} -d -T4 >restored")
        project.require((project.directory / "restored").read_bytes() == text, f"{native} -d does not undo {options}")
    return f"{'; '.join(option_sets)}: each output equals the native one, and decompresses"


def check_zstd(project: builds.Project) -> str:
    """Build the `zstd` command of `project`, and compare it with the native one."""
    project.run("make", builds.JOBS, "-C", "programs", "zstd-release", "ZSTD_NO_ASM=1")
    project.require("compression threads" in project.run("programs/zstd", "-H").text, "zstd has no threads")
    return _compare_compressor(project, "programs/zstd", "zstd", ("-T4 -1 -B512K", "-T3 -7 -B1M --long=21"))


def check_xz(project: builds.Project) -> str:
    """Build the `xz` command of `project`, and compare it with the native one."""
    project.run("./configure", "--disable-shared", "--disable-nls", "--enable-threads=posix")
    for directory in ("src/liblzma", "src/xz"):
        project.run("make", builds.JOBS, "-C", directory)
    return _compare_compressor(project, "src/xz/xz", "xz", ("-T4 -1 --block-size=256K", "-T2 -4 --block-size=1M"))


def check_readerwriterqueue(project: builds.Project) -> str:
    """Run the unit tests of the lock-free queues in `project`. Its makefile names `g++`, so this runs its command."""
    sources = ("tests/unittests/unittests.cpp", "tests/common/simplethread.cpp")
    project.run("ll2js-c++", "-std=c++11", "-DNDEBUG", "-O3", *sources, "-o", "unittests", "-pthread", "-lrt")
    text = project.run("./unittests", "--disable-prompt", may_fail=True).text
    verdicts = re.findall(r"::(\w+)\.\.\. \n(?: +(passed))?", text)
    project.require("All tests passed." in text, "a test failed")
    return project.check_test_results({name: bool(verdict) for name, verdict in verdicts})
