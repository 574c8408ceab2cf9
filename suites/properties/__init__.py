"""Check integer and float operations, on seeded random operands, against Python's exact arithmetic."""

import argparse
import itertools
import random
import tempfile
from pathlib import Path
from typing import Any

import ll2js
from devkit import engines, process
from suites.properties import floats, integers, program

TRIPLES = ("wasm32-unknown-unknown", "x86_64-unknown-linux-gnu")
LEVELS = ("2", "0", "s")


def check_cases(cases: list[program.Case], triple: str, directory: Path, **options: Any) -> list[str]:
    """Translate `cases` for `triple` with `options`, run them in `directory`, and describe each wrong result."""
    source = ll2js.Source("properties.ll", program.generate_program(cases, triple))
    script = directory / "properties.js"
    js = ll2js.translate([source], **options).js
    if asm_error := engines.find_asm_error(js):
        return [asm_error]
    script.write_text(js, encoding="utf-8")
    result = process.run(engines.ENGINES["node"].get_command(script, ()))
    if result.status or result.stderr_text:
        return [f"the program ended with status {result.status}: {result.stderr_text}"]
    return program.compare_results(cases, result.stdout)


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m suites properties", description=__doc__)
    parser.add_argument("--rounds", type=int, default=24, help="each has every operation once")
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    args = parser.parse_args(argv)
    settings = list(itertools.product(LEVELS, TRIPLES))
    result_count = failure_count = 0
    with tempfile.TemporaryDirectory() as directory:
        for seed in range(args.seed, args.seed + args.rounds):
            level, triple = settings[seed % len(settings)]
            for family in (integers, floats):
                cases = family.generate_cases(random.Random(seed), triple)
                failures = check_cases(cases, triple, Path(directory), optimize=level)
                result_count += sum(len(case.rows) * max(1, case.lanes) for case in cases)
                failure_count += len(failures)
                for failure in failures:
                    print(f"seed {seed}, {triple}, -O{level}: {failure}", flush=True)
    print(f"{result_count} results checked, {failure_count} operations wrong")
    return 1 if failure_count else 0
