"""Time operations on in-memory files, from C and through `FS`, against Emscripten's JavaScript."""

import argparse
import statistics
from collections import defaultdict
from pathlib import Path

from bench import builds
from devkit import compilers, engines, process
from devkit.cache import build_cached, compute_digest, compute_translator_digest

SOURCE = Path(__file__).with_name("operations.c")
DRIVER = Path(__file__).with_name("driver.js")
FLAGS = ("-O3", "-sWASM=0", "-sENVIRONMENT=web,node,shell", "-sFORCE_FILESYSTEM")


def _build_script(name: str, compiler: str | Path, compiler_version: str) -> Path:
    def build_outputs(directory: Path) -> None:
        process.run_checked([compiler, *FLAGS, SOURCE, "--post-js", DRIVER, "-o", directory / "main.js"])

    key = compute_digest(SOURCE, DRIVER, FLAGS, compiler_version)
    return build_cached(builds.BUILD_DIRECTORY / "files" / name, key, build_outputs) / "main.js"


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.files", description=__doc__)
    parser.add_argument("-e", "--engine", choices=engines.ENGINES, default="node")
    parser.add_argument("-r", "--repeats", type=int, default=3, help="the number of rounds (default: %(default)s)")
    arguments = parser.parse_args()
    scripts = (
        _build_script("ll2js", compilers.SCRIPTS / "ll2js-emcc", compute_translator_digest()),
        _build_script("baseline", builds.EMCC, builds.get_emscripten_version()),
    )
    samples: defaultdict[str, defaultdict[Path, list[float]]] = defaultdict(lambda: defaultdict(list))
    for round_index in range(arguments.repeats):
        for script in reversed(scripts) if round_index % 2 else scripts:
            for line in process.run_checked(engines.ENGINES[arguments.engine].get_command(script)).text.splitlines():
                name, nanoseconds = line.split()
                samples[name][script].append(float(nanoseconds))
    print(f"| {arguments.engine}, median ns each | ll2js | Emscripten | ratio |\n|---|--:|--:|--:|")
    for name, times in samples.items():
        ours, baseline = (statistics.median(times[script]) for script in scripts)
        print(f"| {name} | {ours:,.0f} | {baseline:,.0f} | {ours / baseline:.2f} |")


if __name__ == "__main__":
    main()
