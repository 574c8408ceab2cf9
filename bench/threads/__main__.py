"""Time the benchmark's programs in a second thread against the same IR with `--no-threads`, and time a switch.

All of a program's code can then run in a thread, which is the case in which the most functions are resumable.
`sqlite-linked` instead runs SQLite on the main thread, in its default build, which links `pthread_create`.
"""

import argparse
import gzip
from collections.abc import Sequence
from pathlib import Path

from bench import builds, timing
from bench.programs import PROGRAMS, Program
from bench.summary import compute_ratios, summarize_samples
from devkit import compilers, process
from devkit.cache import build_cached, compute_digest, compute_translator_digest
from devkit.engines import Engine

SOURCE_DIRECTORY = Path(__file__).parent
BUILD_DIRECTORY = builds.BUILD_DIRECTORY / "threads"
HEADER = SOURCE_DIRECTORY / "in_thread.h"
SWITCH_SOURCE = SOURCE_DIRECTORY / "switches.c"
SWITCH_COUNT = 200_000
LINKED_SQLITE = "sqlite-linked"
DEFAULT_PROGRAMS = ("lua", LINKED_SQLITE, "zlib", "chipmunk", "muparser", "cjson")


def _translate_inputs(name: str, inputs: Sequence[Path], options: Sequence[str]) -> Path:
    def build_outputs(directory: Path) -> None:
        process.run_checked([compilers.SCRIPTS / "ll2js", *inputs, *options, "-o", directory / "main.js"])

    key = compute_digest(*inputs, compute_translator_digest())
    return build_cached(BUILD_DIRECTORY / "".join((name, *options)), key, build_outputs) / "main.js"


def _compile_source(name: str, source: Path, flags: Sequence[str]) -> Path:
    def build_outputs(directory: Path) -> None:
        compilers.compile_ir(source, directory / "main.ll", compilers.WASM32, ["-O2", *flags])

    key = compute_digest(source, HEADER, compilers.get_implicit_flags(compilers.WASM32))
    return build_cached(BUILD_DIRECTORY / f"{name}-ir", key, build_outputs) / "main.ll"


def _build_inputs(name: str, program: Program) -> list[Path]:
    if name == LINKED_SQLITE:
        flags = [flag for flag in program.flags if "THREADSAFE" not in flag]
        return [_compile_source(f"{name}-{index}", source, flags) for index, source in enumerate(program.sources)]
    driver = _compile_source(name, program.driver, [*program.flags, "-include", str(HEADER)])
    return [driver, *builds.build_ir(program, "wasm32", "2")[1:]]


def _report_program(name: str, engine: Engine, target: str, round_count: int, scale_factor: int) -> None:
    program = PROGRAMS["sqlite" if name == LINKED_SQLITE else name]
    inputs = _build_inputs(name, program)
    scripts = {
        "without": _translate_inputs(name, inputs, ["--target", target, "--no-threads"]),
        "with": _translate_inputs(name, inputs, ["--target", target]),
    }
    scale = scale_factor * (program.scale if engine.has_jit else program.interpreter_scale)
    expected = process.run_checked([builds.build_native(program), str(scale)])
    samples, errors = timing.time_builds(scripts, engine, scale, expected, round_count)
    if errors:
        raise timing.WrongResultError("\n".join(errors))
    ratio = summarize_samples([compute_ratios(samples["with"], samples["without"])])
    sizes = {key: len(gzip.compress(script.read_bytes())) for key, script in scripts.items()}
    time_text = f"{ratio.center:.2f} ({ratio.minimum:.2f}-{ratio.maximum:.2f})"
    print(f"| {name} | {time_text} | {sizes['with'] / sizes['without']:.2f} |", flush=True)


def _report_switch_time(engine: Engine, target: str, round_count: int) -> None:
    script = _translate_inputs("switches", [_compile_source("switches", SWITCH_SOURCE, [])], ["--target", target])
    seconds = []
    for count in (0, SWITCH_COUNT):
        expected = process.ProcessResult(0, f"{count}\n".encode())
        samples, errors = timing.time_builds({"switches": script}, engine, count, expected, round_count)
        if errors:
            raise timing.WrongResultError("\n".join(errors))
        seconds.append(summarize_samples([samples["switches"]]).center)
    print(f"\nA switch through a condition variable takes {(seconds[1] - seconds[0]) / SWITCH_COUNT * 1e6:.1f} µs")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.threads", description=__doc__)
    choices = [LINKED_SQLITE, *(name for name, program in PROGRAMS.items() if program.driver.suffix != ".rs")]
    parser.add_argument("programs", nargs="*", choices=choices, metavar="PROGRAM", help=f"default: {DEFAULT_PROGRAMS}")
    parser.add_argument("-e", "--engine", choices=timing.ENGINES, action="append", help="default: node and jsc-nojit")
    parser.add_argument("--target", choices=["js", "asmjs"], default="js")
    parser.add_argument("-r", "--repeats", type=int, default=3, help="the number of rounds (default: %(default)s)")
    parser.add_argument("--scale", type=int, default=1, help="multiply each program's workload by this factor")
    arguments = parser.parse_args()
    try:
        for engine in map(timing.ENGINES.__getitem__, arguments.engine or ["node", "jsc-nojit"]):
            print(f"\n| {engine.name} | Time with threads | Gzipped size |\n|---|--:|--:|")
            for name in arguments.programs or DEFAULT_PROGRAMS:
                _report_program(name, engine, arguments.target, arguments.repeats, arguments.scale)
            _report_switch_time(engine, arguments.target, arguments.repeats)
    except (process.CommandError, timing.WrongResultError) as error:
        parser.exit(1, f"FAILED {error}\n")


if __name__ == "__main__":
    main()
