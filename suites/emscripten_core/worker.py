"""Run tests of Emscripten's `test_core.py` in its own framework, in a process whose import path it can have.

python worker.py ROOT --list                    prints each test that uses `test/core`, and `--list-all` every test
python worker.py ROOT OUTPUT CC CXX TEST...     writes OUTPUT/TEST.log, and prints `TEST passed|failed|skipped`
"""

import contextlib
import importlib
import inspect
import os
import re
import signal
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

MODE = "wasm2js1"
"""The test class that passes `-O1 -sWASM=0`."""
TIMEOUT_SECONDS = 180


def load_test_class(root: Path, compilers: list[str]) -> Any:
    """Return the class `MODE` from the installation `root`. It builds with the C and C++ `compilers`, if given."""
    sys.path[:1] = [str(root / "test"), str(root)]
    shared: Any = importlib.import_module("tools.shared")
    if compilers:
        shared.EMCC, shared.EMXX = compilers
    test_class = getattr(importlib.import_module("test_core"), MODE)
    # Each test then gets a temporary directory.
    test_class.is_parallel = True
    return test_class


def create_test(default_class: Any, name: str) -> Any:
    """Return the test `name`: a method of `default_class`, or `CLASS.METHOD` for `other` or a class of `test_core`."""
    class_name, _, method = name.rpartition(".")
    module = importlib.import_module("test_other" if class_name == "other" else "test_core")
    test_class = getattr(module, class_name) if class_name else default_class
    test_class.is_parallel = True
    return test_class(method)


def list_core_tests(test_class: Any) -> Iterator[str]:
    """Yield the tests of `test_class` whose method, or a helper method that it calls, names a file of `test/core`."""
    source = inspect.getsource(test_class.__base__)
    bodies = dict(re.findall(r"^  def (\w+)(.*?)(?=^  def |\Z)", source, re.MULTILINE | re.DOTALL))
    direct_users = {name for name, body in bodies.items() if re.search(r"""['"]core[/'"]""", body)}
    for name in unittest.TestLoader().getTestCaseNames(test_class):
        # A parameterized test is named after its method, with a suffix.
        method = max((method for method in bodies if f"{name}_".startswith(f"{method}_")), key=len, default="")
        if not direct_users.isdisjoint([method, *re.findall(r"self\.(\w+)\(", bodies.get(method, ""))]):
            yield name


def run_test(test_class: Any, name: str, log_path: Path) -> str:
    """Run the test `name` of `test_class`, with its output in `log_path`, and return its verdict."""
    result = unittest.TestResult()
    with log_path.open("w", encoding="utf-8") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
        signal.alarm(TIMEOUT_SECONDS)
        unittest.TestSuite([create_test(test_class, name)]).run(result)
        signal.alarm(0)
        print(*(text for _, text in (*result.errors, *result.failures, *result.skipped)), flush=True)
    return "skipped" if result.skipped else "passed" if result.wasSuccessful() else "failed"


def _raise_timeout(*arguments: object) -> None:
    raise TimeoutError(f"the test took more than {TIMEOUT_SECONDS} s")


def main(root: str, output: str, *arguments: str) -> None:
    test_class = load_test_class(Path(root), list(arguments[:2]))
    if output.startswith("--list"):
        all_tests = unittest.TestLoader().getTestCaseNames(test_class)
        print(*(all_tests if output == "--list-all" else list_core_tests(test_class)))
        return
    # Real Emscripten builds its libraries on first use, which can take many minutes.
    is_oracle = Path(arguments[0]).parent == Path(root)
    signal.signal(signal.SIGALRM, signal.SIG_IGN if is_oracle else _raise_timeout)
    with os.fdopen(os.dup(1), "w") as verdicts:
        for name in arguments[2:]:
            with contextlib.chdir(output):
                print(name, run_test(test_class, name, Path(output, f"{name}.log")), file=verdicts, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
