"""Run Emscripten's WebIDL tests, from its conda-forge package, with our binder.

python -m suites webidl [CASE...]
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from devkit import process
from devkit.compilers import SCRIPTS
from devkit.emscripten import get_emscripten_root
from ll2js.emscripten import installation

_EMCC_FLAGS = (
    "-sWASM_ASYNC_COMPILATION=0",
    "-sEXPORTED_FUNCTIONS=_malloc,_free",
    "-sEXPORTED_RUNTIME_METHODS=HEAP8,stringToUTF8",
)


class Case(NamedTuple):
    """One build of `test/webidl`: the value of `IDL_CHECKS`, the driver and its flags, and how to get the instance."""

    checks: str
    driver: str
    flags: tuple[str, ...]
    instance: str = "Module"


_FACTORY_CALL = "module.exports()"
CASES = {
    "default": Case("DEFAULT", "ll2js-em++", ("-O0", *_EMCC_FLAGS)),
    "fast": Case("FAST", "ll2js-em++", ("-O2", "-sMODULARIZE", *_EMCC_FLAGS), "Module()"),
    "all": Case("ALL", "ll2js-em++", ("-O2", "-sASSERTIONS", *_EMCC_FLAGS)),
    "all_growth": Case("ALL", "ll2js-em++", ("-O2", "-sASSERTIONS", "-sALLOW_MEMORY_GROWTH", *_EMCC_FLAGS)),
    "asmjs": Case("DEFAULT", "ll2js-c++", ("-O2", "--target", "asmjs"), _FACTORY_CALL),
    "js": Case("DEFAULT", "ll2js-c++", ("-O2", "--target", "js"), _FACTORY_CALL),
}


def run_binder(directory: Path, idl_path: Path, checks: str) -> None:
    """Write `glue.cpp` and `glue.js` for `idl_path` in `directory`, with `checks` as `IDL_CHECKS`."""
    binder = installation.create_directory() / "tools" / "webidl_binder.py"
    process.run_checked([sys.executable, binder, idl_path, "glue"], cwd=directory, env={"IDL_CHECKS": checks})


def run_case(case: Case, directory: Path) -> bool:
    """Build and run `case` in `directory`, and return whether it prints the expected lines."""
    tests = get_emscripten_root() / "test" / "webidl"
    run_binder(directory, tests / "test.idl", case.checks)
    flags = ["-I.", "--post-js", "glue.js", *case.flags, "-o", "test.js"]
    process.run_checked([SCRIPTS / case.driver, tests / "test.cpp", *flags], cwd=directory)
    allows_growth = str("-sALLOW_MEMORY_GROWTH" in case.flags).lower()
    # The expected output has the lines of stdout and stderr in order.
    prefix = "console.error = console.log;\n"
    suffix = f"\nvar TheModule = {case.instance}, isMemoryGrowthAllowed = {allows_growth};\n"
    script = (directory / "test.js").read_text("utf-8").removeprefix("#!/usr/bin/env node\n")
    (directory / "main.js").write_text(prefix + script + suffix + (tests / "post.js").read_text("utf-8"), "utf-8")
    output = process.run(["node", "main.js"], cwd=directory).text
    return (tests / f"test_{case.checks}.out").read_text("utf-8").strip() in output


def run_empty_case(directory: Path) -> bool:
    """Return whether the glue of an empty IDL file in `directory` compiles without a warning."""
    (directory / "empty.idl").touch()
    run_binder(directory, directory / "empty.idl", "DEFAULT")
    return not process.run([SCRIPTS / "ll2js-emcc", "-c", "-Wall", "-Werror", "glue.cpp"], cwd=directory).status


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m suites webidl", description=__doc__)
    all_names = [*CASES, "empty"]
    parser.add_argument("names", nargs="*", metavar="CASE", choices=all_names, help=f"some of: {', '.join(all_names)}")
    names = parser.parse_args(argv).names or all_names
    passed_count = 0
    for name in names:
        with tempfile.TemporaryDirectory() as directory:
            try:
                passed = run_case(CASES[name], Path(directory)) if name in CASES else run_empty_case(Path(directory))
            except process.CommandError as error:
                passed = False
                print(error)
        passed_count += passed
        print(f"{name}: {'passed' if passed else 'FAILED'}", flush=True)
    print(f"{passed_count} of {len(names)} cases pass")
    return int(passed_count < len(names))
