"""Time calls, callbacks and files against Emscripten's JavaScript, and the cost of `--async` in the Lua benchmark."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from bench import builds, timing
from bench.programs import PROGRAMS
from bench.summary import compute_ratios, summarize_samples
from devkit import compilers, process
from devkit.cache import build_cached, compute_digest, compute_translator_digest
from devkit.engines import Engine

SOURCE_DIRECTORY = Path(__file__).parent
BUILD_DIRECTORY = builds.BUILD_DIRECTORY / "embedding"
LIBRARY_SOURCE = SOURCE_DIRECTORY / "library.c"
SLEEP_SOURCE = SOURCE_DIRECTORY / "lua_sleep.c"
CALLS_SCRIPT = SOURCE_DIRECTORY / "calls.js"
EMCC_FLAGS = (
    *("-O3", "-sWASM=0", "-sMODULARIZE", "-sINITIAL_MEMORY=64MB", "-sSTACK_SIZE=8MB", "-sALLOW_TABLE_GROWTH"),
    "-sEXPORTED_RUNTIME_METHODS=cwrap,addFunction,FS",
)


def _build_library(name: str, command: list[str | Path], compiler_version: str) -> Path:
    def build(directory: Path) -> None:
        process.run_checked([*command, LIBRARY_SOURCE, "-o", directory / "library.js"])

    key = compute_digest(LIBRARY_SOURCE, repr(command), compiler_version)
    return build_cached(BUILD_DIRECTORY / name, key, build) / "library.js"


def _build_async_lua(target: str) -> Path:
    lua = PROGRAMS["lua"]

    def build(directory: Path) -> None:
        flags = ["-O2", *lua.flags]
        driver = compilers.compile_ir(
            lua.driver, directory / "driver.ll", compilers.WASM32, [*flags, "-DluaL_openlibs=open_with_sleep"]
        )
        sleep = compilers.compile_ir(SLEEP_SOURCE, directory / "sleep.ll", compilers.WASM32, flags)
        inputs = [driver, sleep, *builds.build_ir(lua, "wasm32", "2")[1:]]
        options = ["--target", target, "--async", "emscripten_sleep"]
        process.run_checked([compilers.SCRIPTS / "ll2js", *inputs, *options, "-o", directory / "main.js"])

    key = compute_digest(lua.key, SLEEP_SOURCE, compute_translator_digest())
    return build_cached(BUILD_DIRECTORY / f"lua-{target}", key, build) / "main.js"


def _format_samples(samples: Sequence[float], precision: int) -> str:
    summary = summarize_samples([samples])
    return f"{summary.center:,.{precision}f} ({summary.minimum:,.{precision}f}-{summary.maximum:,.{precision}f})"


def _report_call_costs(engine: Engine, target: str, round_count: int) -> None:
    """`ll2js-emcc` gets Emscripten's command line. The exports of `ll2js-cc` also restore the stack after an error."""
    commands: dict[str, list[str | Path]] = {
        "ll2js-emcc": [compilers.SCRIPTS / "ll2js-emcc", *EMCC_FLAGS],
        f"ll2js-cc-{target}": [compilers.SCRIPTS / "ll2js-cc", "-O2", "--target", target],
    }
    libraries = [_build_library(name, command, compute_translator_digest()) for name, command in commands.items()]
    baseline = _build_library("baseline", [builds.EMCC, *EMCC_FLAGS], builds.get_emscripten_version())
    scripts = [baseline, *libraries]
    print(f"\n| {engine.name} | Emscripten, ns each | ll2js-emcc, ratio | ll2js-cc, ratio |\n|---|--:|--:|--:|")
    for case in process.run_checked(["node", CALLS_SCRIPT]).text.splitlines():
        samples: dict[Path, list[float]] = {script: [] for script in scripts}
        for round_index in range(round_count):
            for script in scripts[:: -1 if round_index % 2 else 1]:
                result = process.run_checked(engine.get_command(CALLS_SCRIPT, [str(script), case]))
                samples[script].append(float(result.stdout))
        ratios = (_format_samples(compute_ratios(samples[library], samples[baseline]), 2) for library in libraries)
        print(f"| {case} | {_format_samples(samples[baseline], 1)} | {' | '.join(ratios)} |", flush=True)


def _report_async_cost(engine: Engine, target: str, round_count: int) -> None:
    lua = PROGRAMS["lua"]
    expected = process.run_checked([builds.build_native(lua), str(lua.scale)])
    scripts = {
        "sync": builds.build_variant(lua, builds.Variant("wasm32", target, "2")),
        "async": _build_async_lua(target),
    }
    samples, errors = timing.time_builds(scripts, engine, lua.scale, expected, round_count)
    if errors:
        raise timing.WrongResultError("\n".join(errors))
    ratio = _format_samples(compute_ratios(samples["async"], samples["sync"]), 2)
    print(f"\nLua in {engine.name}: {_format_samples(samples['sync'], 2)} s; with --async, {ratio} times as long")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.embedding", description=__doc__)
    parser.add_argument("-e", "--engine", choices=["node", "node-noasm"], default="node")
    parser.add_argument("--target", choices=["js", "asmjs"], default="js")
    parser.add_argument("-r", "--repeats", type=int, default=3, help="the number of rounds (default: %(default)s)")
    parser.add_argument("--only", choices=["calls", "async"])
    arguments = parser.parse_args()
    engine = timing.ENGINES[arguments.engine]
    try:
        if arguments.only != "async":
            _report_call_costs(engine, arguments.target, arguments.repeats)
        if arguments.only != "calls":
            _report_async_cost(engine, arguments.target, arguments.repeats)
    except (process.CommandError, timing.WrongResultError) as error:
        parser.exit(1, f"FAILED {error}\n")


if __name__ == "__main__":
    main()
