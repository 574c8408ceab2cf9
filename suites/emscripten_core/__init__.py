"""Emscripten's `test/core`, run by its own framework at `-O1 -sWASM=0` with `ll2js-emcc` in place of `emcc`.

Real Emscripten is asked only about the tests that fail here, and its verdicts are cached. A test that fails there too
is not counted. The suite passes if every other failure has a reason in `exclusions.toml`, and 90% of the counted tests
pass.
"""

import argparse
import fnmatch
import os
import sys
import sysconfig
import tomllib
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from devkit import emscripten
from devkit.cache import CACHE
from devkit.process import CommandError, run_checked

OUTPUT_DIRECTORY = CACHE / "suites" / "emscripten_core"
MIN_PASS_RATE = 0.9
_WORKER = Path(__file__).with_name("worker.py")
_EXCLUSIONS = Path(__file__).with_name("exclusions.toml")
_BATCH_SIZE = 20
_SMOKE_TEST = "test_hello_world"
_SKIP_OTHER_ENGINES = {f"EMTEST_SKIP_{name}": "1" for name in ("V8", "NODE_CANARY", "EH", "JSPI")}
"""Without these variables, a test that needs d8 or a nightly build of Node fails."""


def _run_worker(*arguments: str | Path) -> str:
    command = [sys.executable, _WORKER, emscripten.get_emscripten_root(), *arguments]
    return run_checked(command, env=emscripten.get_emscripten_environment() | _SKIP_OTHER_ENGINES).text


def run_tests(names: Sequence[str], compilers: Sequence[Path], log_directory: Path, job_count: int) -> dict[str, str]:
    """Return the verdict of each of `names` with the C and C++ `compilers`, using `job_count` processes.

    The output and the verdict of each test are saved in `log_directory`.
    """
    log_directory.mkdir(parents=True, exist_ok=True)

    def run_batch(start: int) -> dict[str, str]:
        words = _run_worker(log_directory, *compilers, *names[start : start + _BATCH_SIZE]).split()
        verdicts = dict(zip(words[::2], words[1::2], strict=True))
        for name, verdict in verdicts.items():
            (log_directory / f"{name}.verdict").write_text(verdict)
        return verdicts

    with ThreadPoolExecutor(job_count) as pool:
        batches = pool.map(run_batch, range(0, len(names), _BATCH_SIZE))
        return {name: verdict for batch in batches for name, verdict in batch.items()}


def read_verdicts(names: Sequence[str], log_directory: Path) -> dict[str, str]:
    """Return the verdict that is saved in `log_directory` for each of `names` that has one."""
    return {name: path.read_text() for name in names if (path := log_directory / f"{name}.verdict").exists()}


def query_oracle(names: Sequence[str], job_count: int) -> dict[str, str]:
    """Return real Emscripten's verdict for each of `names`, running those without a cached one in `job_count` jobs."""
    root = emscripten.get_emscripten_root()
    directory = OUTPUT_DIRECTORY / root.name
    cached = read_verdicts(names, directory)
    pending = [name for name in names if name not in cached]
    compilers = [root / "emcc", root / "em++"]
    # A broken installation would fail every test, and so excuse every failure.
    if pending and run_tests([_SMOKE_TEST], compilers, directory, 1)[_SMOKE_TEST] != "passed":
        raise CommandError(f"Emscripten does not work: see {directory / _SMOKE_TEST}.log")
    return cached | run_tests(pending, compilers, directory, job_count)


def _parse_arguments(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m suites emscripten_core", description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="globs that select tests by name")
    parser.add_argument("--all", action="store_true", help="also run the tests of test_core.py with other sources")
    parser.add_argument("--resume", action="store_true", help="do not repeat a test that passed in its last run")
    parser.add_argument("--no-oracle", action="store_true", help="count every failure, without asking Emscripten")
    parser.add_argument("-j", "--jobs", type=int, default=os.process_cpu_count())
    return parser.parse_args(argv)


def main(argv: list[str]) -> int:
    settings = _parse_arguments(argv)
    names = [
        name
        for name in _run_worker("--list-all" if settings.all else "--list").split()
        if any(fnmatch.fnmatchcase(name, pattern) for pattern in settings.patterns)
    ]
    log_directory = OUTPUT_DIRECTORY / "ll2js"
    verdicts = read_verdicts(names, log_directory) if settings.resume else {}
    compilers = [Path(sysconfig.get_path("scripts"), name) for name in ("ll2js-emcc", "ll2js-em++")]
    pending = [name for name in names if verdicts.get(name, "failed") == "failed"]
    verdicts |= run_tests(pending, compilers, log_directory, settings.jobs)
    failures = [name for name in names if verdicts[name] == "failed"]
    oracle = {} if settings.no_oracle else query_oracle(failures, settings.jobs)
    groups = tomllib.loads(_EXCLUSIONS.read_text(encoding="utf-8"))["exclude"]
    for name in failures:
        if oracle.get(name, "passed") != "passed":
            verdicts[name] = "failed with Emscripten too"
        elif any(fnmatch.fnmatchcase(name, glob) for group in groups for glob in group["tests"]):
            verdicts[name] = "excluded"
        else:
            print(f"FAILED {name}: see {log_directory / name}.log")
    counts = Counter(verdicts.values())
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))
    passed_count = counts["passed"]
    counted = passed_count + counts["excluded"] + counts["failed"]
    print(f"Passed: {passed_count} of {counted} tests, {passed_count / max(counted, 1):.1%}")
    is_too_low = settings.patterns == ["*"] and passed_count < MIN_PASS_RATE * counted
    return int(bool(counts["failed"]) or is_too_low or not names)
