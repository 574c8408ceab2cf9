"""Emscripten's tests of Embind and `val`, with `ll2js-em++` in place of `em++`.

Each case of `embind.test.js` is counted in each of several configurations. The other tests run in Emscripten's own
framework. The suite passes if every failure has a reason in `exclusions.toml`, and 95% of the cases pass.
"""

import argparse
import fnmatch
import json
import os
import tomllib
from pathlib import Path

from devkit import emscripten
from devkit.cache import CACHE, build_cached, compute_digest, list_files
from devkit.compilers import SCRIPTS
from devkit.process import run_checked
from ll2js.sysroot.toolchain import get_include_directory
from suites import emscripten_core

OUTPUT_DIRECTORY = CACHE / "suites" / "embind"
MIN_PASS_RATE = 0.95
COMPILERS = [SCRIPTS / "ll2js-emcc", SCRIPTS / "ll2js-em++"]
CONFIGURATIONS = {
    "assertions": ("-std=c++17", "-sASSERTIONS"),
    "release": ("-std=c++17", "-sASSERTIONS=0"),
    "cxx11_latin1": ("-std=c++11", "-sASSERTIONS", "-sEMBIND_STD_STRING_IS_UTF8=0"),
}
"""For each build of `embind_test.cpp`: its language standard, and then its link flags."""
LINK_FLAGS = """-O1 --no-entry -lembind -sMODULARIZE -sRETAIN_COMPILER_SETTINGS -sSTACK_SIZE=2MB
-sEXPORTED_RUNTIME_METHODS=getCompilerSetting,HEAP8""".split()
FRAMEWORK_TESTS = Path(__file__).with_name("framework_tests.txt").read_text(encoding="utf-8").split()
"""Each is a test class and a method. Emscripten's variants that differ only in its own settings are omitted."""
_EXCLUSIONS = Path(__file__).with_name("exclusions.toml")
_RUNNER = Path(__file__).with_name("run_cases.js")


def run_cases(configuration: str) -> dict[str, str | None]:
    """Return the error of each case of `embind.test.js` in `configuration`, or None if the case passes."""
    source_directory = emscripten.get_emscripten_root() / "test" / "embind"
    source = source_directory / "embind_test.cpp"
    standard, *flags = CONFIGURATIONS[configuration]

    def compile_source(directory: Path) -> None:
        run_checked([COMPILERS[1], "-O1", standard, "-c", source, "-o", directory / "test.o"])

    key = compute_digest(source, *list_files(get_include_directory()))
    object_path = build_cached(OUTPUT_DIRECTORY / standard.removeprefix("-std="), key, compile_source) / "test.o"
    script = OUTPUT_DIRECTORY / f"{configuration}.js"
    run_checked([COMPILERS[1], *LINK_FLAGS, *flags, object_path, "-o", script])
    errors = json.loads(run_checked(["node", _RUNNER, script, source_directory]).text.splitlines()[-1])
    return {f"{configuration}: {name}": error for name, error in errors}


def run_framework_tests(names: list[str], job_count: int) -> dict[str, str | None]:
    """Return the error of each test in `names`, or None if it passes, using `job_count` processes."""
    verdicts = emscripten_core.run_tests(names, COMPILERS, OUTPUT_DIRECTORY, job_count)
    return {
        name: None if verdict == "passed" else f"{verdict}; see {OUTPUT_DIRECTORY / name}.log"
        for name, verdict in verdicts.items()
    }


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m suites embind", description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="globs that select configurations and tests")
    parser.add_argument("-j", "--jobs", type=int, default=os.process_cpu_count())
    settings = parser.parse_args(argv)

    def is_selected(name: str) -> bool:
        return any(fnmatch.fnmatchcase(name, pattern) for pattern in settings.patterns)

    errors: dict[str, str | None] = {}
    for configuration in filter(is_selected, CONFIGURATIONS):
        errors |= run_cases(configuration)
    groups = tomllib.loads(_EXCLUSIONS.read_text(encoding="utf-8"))["exclude"]
    excluded = {name for group in groups for name in group["tests"]}
    names = list(filter(is_selected, FRAMEWORK_TESTS))
    errors |= dict.fromkeys(names, "not run")
    errors |= run_framework_tests([name for name in names if name not in excluded], settings.jobs)
    unexpected = [name for name, error in errors.items() if (error is None) == (name in excluded)]
    for name in unexpected:
        print(f"FAILED {name}: {errors[name] or 'it passes, but is excluded'}")
    passed_count = list(errors.values()).count(None)
    print(f"{passed_count} of {len(errors)} cases pass; {len(excluded & errors.keys())} are excluded")
    is_too_low = settings.patterns == ["*"] and passed_count < MIN_PASS_RATE * len(errors)
    return int(bool(unexpected) or is_too_low or not errors)
