"""Run real programs through ll2js, beside Emscripten's JavaScript, its WebAssembly and native code.

Each list is separated by commas. Programs may also be `tuned` or `held-out`, and engines `no-jit`, `jit` or `none`.
"""

import argparse
import itertools
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

from bench import builds, report, timing
from bench.measure import Settings, measure_program
from bench.programs import PROGRAMS
from devkit.cache import ROOT
from devkit.process import CommandError

_ENGINE_GROUPS = {
    "no-jit": ["jsc-nojit", "spidermonkey-nojit", "qjs", "hermes"],
    "jit": ["node-noasm", "chromium", "jsc", "node"],
    "none": [],
}


def _make_list_parser(choices: Sequence[str]) -> Callable[[str], list[str]]:
    def parse_list(text: str) -> list[str]:
        if unknown := set(text.split(",")) - set(choices):
            raise argparse.ArgumentTypeError(f"{min(unknown)} is not one of {', '.join(choices)}")
        return text.split(",")

    return parse_list


def _parse_checkout(text: str) -> Path:
    if not Path(text, "ll2js", "__main__.py").is_file():
        raise argparse.ArgumentTypeError(f"{text} is not a checkout of ll2js")
    return Path(text).resolve()


def _create_argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    for flags, choices, default in (
        (("-p", "--programs"), [*PROGRAMS, "tuned", "held-out"], "tuned,held-out"),
        (("-e", "--engines"), [*timing.ENGINES, *_ENGINE_GROUPS], "no-jit,jit"),
        (("--triples",), list(builds.TRIPLES), "wasm32"),
        (("--targets",), ["js", "asmjs"], "js"),
        (("--levels",), ["0", "1", "2", "s"], "2"),
    ):
        help_text = f"of {', '.join(choices)} (default: {default})"
        parser.add_argument(*flags, type=_make_list_parser(choices), default=default, help=help_text)
    parser.add_argument("-r", "--repeats", type=int, default=5, help="the number of rounds (default: %(default)s)")
    parser.add_argument("--scale", type=float, default=1.0, help="multiply each program's workload by this factor")
    parser.add_argument(
        "--compare",
        type=_parse_checkout,
        action="append",
        default=[],
        metavar="CHECKOUT",
        help="also build each variant with the ll2js in this directory; may be repeated",
    )
    parser.add_argument("--reuse", action="store_true", help="accept translations from an earlier state of ll2js")
    parser.add_argument(
        "--baseline",
        choices=["both", "faster"],
        default="both",
        help="time both of Emscripten's -O3 and -Os (default), or only the one that was faster in a previous run",
    )
    parser.add_argument(
        "-o", "--output", type=Path, default=builds.BUILD_DIRECTORY, help="the directory for the tables, chart and JSON"
    )
    return parser


def main() -> int:
    parser = _create_argument_parser()
    arguments = parser.parse_args()
    if arguments.repeats < 1:
        parser.error(f"--repeats must be at least 1, not {arguments.repeats}")
    try:
        print(f"The baseline is Emscripten {builds.get_emscripten_version()}.", file=sys.stderr)
    except CommandError as error:
        parser.error(str(error))
    requested = dict.fromkeys(name for item in arguments.engines for name in _ENGINE_GROUPS.get(item, [item]))
    engines = []
    for engine in (timing.ENGINES[name] for name in requested):
        if engine.path is None:
            print(f"Skipping {engine.name}: {engine.program} is not installed.", file=sys.stderr)
        else:
            engines.append(engine)
    checkouts = dict.fromkeys([ROOT, *arguments.compare])
    combinations = itertools.product(arguments.triples, arguments.targets, arguments.levels, checkouts)
    variants = list(itertools.starmap(builds.Variant, combinations))
    settings = Settings(
        variants,
        engines,
        repeat_count=arguments.repeats,
        scale_factor=arguments.scale,
        reuse_translations=arguments.reuse,
        reuse_baseline_level=arguments.baseline == "faster",
    )

    results, failures = [], []
    for program in PROGRAMS.values():
        if {program.name, "held-out" if program.held_out else "tuned"} & set(arguments.programs):
            print(f"{program.name} ({program.kind})", file=sys.stderr, flush=True)
            try:
                results.append(measure_program(program, settings))
                failures += results[-1].failures
            except (CommandError, FileNotFoundError) as error:
                failures.append(f"{program.name} has no reference build: {error}")

    engine_names = [engine.name for engine in engines]
    tables = report.format_markdown(results, variants, engine_names)
    arguments.output.mkdir(parents=True, exist_ok=True)
    (arguments.output / "benchmark.md").write_text(tables, "utf-8")
    (arguments.output / "benchmark.svg").write_text(report.render_chart(results, variants[0], engine_names), "utf-8")
    (arguments.output / "benchmark.json").write_text(json.dumps([attrs.asdict(result) for result in results]))
    print(tables)
    for message in failures:
        print(f"FAILED {message}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
