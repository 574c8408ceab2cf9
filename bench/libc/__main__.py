"""Time workloads of the C library's functions against Emscripten's JavaScript."""

import argparse
import re
from pathlib import Path

from bench import builds, timing
from bench.summary import compute_ratios, summarize_samples
from devkit import compilers, process
from devkit.cache import build_cached, compute_digest, compute_translator_digest
from devkit.engines import Engine

SOURCE = Path(__file__).with_name("workloads.c")
BUILD_DIRECTORY = builds.BUILD_DIRECTORY / "libc"
WORKLOADS = re.findall(r"\bWORKLOAD\((\w+)\),", SOURCE.read_text())
_EMCC_FLAGS = ("-O3", "-sWASM=0", "-sENVIRONMENT=web,node,shell", "-sALLOW_MEMORY_GROWTH")
_MIN_SECONDS = 0.4


def _build_script(name: str, command: list[str | Path], compiler_version: str) -> Path:
    def build_outputs(directory: Path) -> None:
        process.run_checked([*command, SOURCE, "-o", directory / "main.js"])

    key = compute_digest(*command, SOURCE, compiler_version)
    return build_cached(BUILD_DIRECTORY / name, key, build_outputs) / "main.js"


def _report_workload(name: str, scripts: dict[str, Path], native: Path, engine: Engine, round_count: int) -> None:
    count = 2000
    while process.run_checked(engine.get_command(scripts["baseline"], [f"{name}:{count}"])).seconds < _MIN_SECONDS:
        count *= 3
    expected = process.run_checked([native, f"{name}:{count}"])
    samples, errors = timing.time_builds(scripts, engine, f"{name}:{count}", expected, round_count)
    if errors:
        raise timing.WrongResultError("\n".join(errors))
    ratio = summarize_samples([compute_ratios(samples["baseline"], samples["ll2js"])])
    print(f"| {name} | {ratio.center:.2f} ({ratio.minimum:.2f}-{ratio.maximum:.2f}) |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.libc", description=__doc__)
    parser.add_argument("workloads", nargs="*", choices=WORKLOADS, metavar="WORKLOAD", help="default: all")
    parser.add_argument("-e", "--engine", choices=sorted(timing.ENGINES.keys() - {"chromium"}), default="jsc-nojit")
    parser.add_argument("-r", "--repeats", type=int, default=3, help="the number of rounds (default: %(default)s)")
    arguments = parser.parse_args()
    try:
        command: list[str | Path] = [compilers.SCRIPTS / "ll2js-cc", "-O2", "--target", "js"]
        scripts = {
            "ll2js": _build_script("ll2js", command, compute_translator_digest()),
            "baseline": _build_script("baseline", [builds.EMCC, *_EMCC_FLAGS], builds.get_emscripten_version()),
        }
        native = compilers.compile_native([SOURCE], BUILD_DIRECTORY / "native", ["-O2"])
        print(f"| {arguments.engine} | Times as fast as Emscripten |\n|---|--:|")
        for name in arguments.workloads or WORKLOADS:
            _report_workload(name, scripts, native, timing.ENGINES[arguments.engine], arguments.repeats)
    except (process.CommandError, timing.WrongResultError) as error:
        parser.exit(1, f"FAILED {error}\n")


if __name__ == "__main__":
    main()
