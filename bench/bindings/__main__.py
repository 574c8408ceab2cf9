"""Time Embind's calls and start-up, and measure its size, against Emscripten's `-sWASM=0 -sDYNAMIC_EXECUTION=0`."""

import argparse
import gzip
import json
from collections import defaultdict
from pathlib import Path

from bench import builds
from bench.summary import compute_ratios, summarize_samples
from devkit import compilers, engines, process
from devkit.cache import build_cached, compute_digest, compute_translator_digest

LIBRARY_SOURCE = Path(__file__).with_name("library.cpp")
CALLS_SCRIPT = Path(__file__).with_name("calls.js")
FLAGS = """-O3 -lembind -sWASM=0 -sDYNAMIC_EXECUTION=0 -sMODULARIZE -sEXPORT_NAME=createLibrary
-sENVIRONMENT=web,node,shell""".split()
"""Both compilers get the same command line."""
ENGINE_NAMES = [name for name, engine in engines.ENGINES.items() if not engine.requires_es5]


def _build_library(name: str, compiler: str | Path, version: str) -> Path:
    def build_outputs(directory: Path) -> None:
        process.run_checked([compiler, *FLAGS, LIBRARY_SOURCE, "-o", directory / "library.js"])

    key = compute_digest(LIBRARY_SOURCE, FLAGS, version)
    return build_cached(builds.BUILD_DIRECTORY / "bindings" / name, key, build_outputs) / "library.js"


def _write_benchmark(library: Path, min_milliseconds: float) -> Path:
    """The start-up time runs from the script's first statement until the instance is ready."""
    prelude = f"var MIN_MILLISECONDS={min_milliseconds},loadStart=(globalThis.performance||Date).now();\n"
    script = library.with_name("benchmark.js")
    script.write_text(f"{prelude}{library.read_text('utf-8')}\n{CALLS_SCRIPT.read_text('utf-8')}", "utf-8")
    return script


def _report_times(engine: engines.Engine, scripts: list[Path], round_count: int) -> None:
    samples: dict[str, dict[Path, list[float]]] = defaultdict(lambda: defaultdict(list))
    expected_results: dict[str, float] = {}
    for round_index in range(round_count):
        for script in scripts[:: -1 if round_index % 2 else 1]:
            lines = process.run_checked(engine.get_command(script)).text.splitlines()
            if not lines:
                raise process.CommandError(f"{script} printed nothing in {engine.name}")
            for case, nanoseconds, result in map(json.loads, lines):
                if expected_results.setdefault(case, result) != result:
                    raise process.CommandError(f"{case} gives both {expected_results[case]} and {result}")
                samples[case][script].append(nanoseconds)
    print(f"\n| {engine.name}, ns each | ll2js | Emscripten | speed-up |\n|---|--:|--:|--:|")
    for case, times in samples.items():
        medians = " | ".join(f"{summarize_samples([times[script]]).center:,.1f}" for script in scripts)
        ratio = summarize_samples([compute_ratios(times[scripts[1]], times[scripts[0]])])
        print(f"| {case} | {medians} | {ratio.center:.2f} ({ratio.minimum:.2f}-{ratio.maximum:.2f}) |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.bindings", description=__doc__)
    parser.add_argument("-e", "--engine", action="append", choices=ENGINE_NAMES, help="default: node and jsc-nojit")
    parser.add_argument("-r", "--repeats", type=int, default=5, help="the number of rounds (default: %(default)s)")
    parser.add_argument("--milliseconds", type=float, default=30, help="the minimum time of a sample")
    arguments = parser.parse_args()
    try:
        libraries = [
            _build_library("ll2js", compilers.SCRIPTS / "ll2js-em++", compute_translator_digest()),
            _build_library("baseline", builds.EMCC, builds.get_emscripten_version()),
        ]
        scripts = [_write_benchmark(library, arguments.milliseconds) for library in libraries]
        for name in arguments.engine or ["node", "jsc-nojit"]:
            _report_times(engines.ENGINES[name], scripts, arguments.repeats)
    except process.CommandError as error:
        parser.exit(1, f"FAILED {error}\n")
    sizes = (len(gzip.compress(library.read_bytes())) for library in libraries)
    print("\nGzipped bytes: {:,} from ll2js, {:,} from Emscripten".format(*sizes))


if __name__ == "__main__":
    main()
