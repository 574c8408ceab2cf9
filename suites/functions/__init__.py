"""Random IR functions must compute what they do natively, at every level, for both targets, in each engine.

A function that differs is shrunk, and written to `.cache/suites/functions` as a complete program.
"""

import argparse
import concurrent.futures
import functools
import os
from pathlib import Path

import tqdm

from devkit import engines
from devkit.cache import CACHE
from suites.functions import modules
from suites.functions.modules import Build, Variant
from suites.functions.statements import plan_function

OUTPUT_DIRECTORY = CACHE / "suites" / "functions"
CONFIGURATIONS = (
    *(("2", "asmjs"), ("0", "js"), ("s", "asmjs"), ("1", "js")),
    *(("2", "js"), ("0", "asmjs"), ("s", "js"), ("1", "asmjs")),
)
"""Every pair of level and target."""
DEFAULT_ENGINES = ("node", "jsc")
MODULE_SIZE = 250


def check_module(
    seed: int,
    function_count: int = MODULE_SIZE,
    build_count: int = len(CONFIGURATIONS),
    engine_names: tuple[str, ...] = DEFAULT_ENGINES,
    output_directory: Path = OUTPUT_DIRECTORY,
) -> str | None:
    """Check module number `seed` in `build_count` configurations. Return a description of the first failure."""
    variant = Variant(seed, (modules.WASM32, modules.X86_64)[seed % 2], uses_llvm_passes=seed % 3 == 2)
    plans = [plan_function(seed << 20 | index) for index in range(function_count)]
    for index in range(build_count):
        # Both triples of a pair of seeds get the same configurations, and the next pair continues from there.
        build = Build(*CONFIGURATIONS[(seed // 2 * build_count + index) % len(CONFIGURATIONS)], engine_names)
        if failure := modules.find_failure(plans, variant, build):
            failure = modules.shrink_failure(failure, variant, build)
            output_directory.mkdir(parents=True, exist_ok=True)
            path = output_directory / f"{seed}.ll"
            path.write_text(modules.write_module([failure.plan], variant), "utf-8")
            return f"ll2js -O{build.level} --target {build.target} {path}: {failure.reason}"
    return None


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m suites functions", description=__doc__)
    parser.add_argument("--functions", type=int, default=5000, metavar="N", help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help=f"the number of the first module of {MODULE_SIZE}")
    parser.add_argument(
        "--builds",
        type=int,
        default=len(CONFIGURATIONS),
        choices=range(1, len(CONFIGURATIONS) + 1),
        help="how many pairs of level and target each module gets, in rotation (default: all)",
    )
    parser.add_argument("-e", "--engines", nargs="+", default=DEFAULT_ENGINES, choices=list(engines.ENGINES))
    parser.add_argument("-j", "--jobs", type=int, default=os.process_cpu_count())
    settings = parser.parse_args(argv)
    if missing := [name for name in (*settings.engines, "spidermonkey") if engines.ENGINES[name].path is None]:
        parser.error(f"not installed: {', '.join(missing)}")
    seeds = range(settings.seed, settings.seed + -(-settings.functions // MODULE_SIZE))
    check = functools.partial(check_module, build_count=settings.builds, engine_names=tuple(settings.engines))
    failure_count = 0
    with concurrent.futures.ProcessPoolExecutor(settings.jobs) as pool:
        for failure in tqdm.tqdm(pool.map(check, seeds), total=len(seeds), unit="module", disable=None, leave=False):
            if failure:
                failure_count += 1
                tqdm.tqdm.write(f"FAILED {failure}")
    passed_count = (len(seeds) - failure_count) * MODULE_SIZE
    print(f"{passed_count} functions match in {settings.builds} builds each; {failure_count} modules failed")
    return int(failure_count > 0)
