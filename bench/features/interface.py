"""Time the JavaScript interface of a library in Node, at two sizes."""

from collections.abc import Iterator
from pathlib import Path

from devkit import process
from devkit.compilers import SCRIPTS

_SOURCE = Path(__file__).with_suffix(".c")
_EXPORTS = "main,sum_values,descend,measure_text,apply_callback,fail,run_thread,count_lines"


def report_interface(directory: Path) -> Iterator[str]:
    """Build the library in `directory`, and yield the lines of a table of the times."""
    library = directory / "interface-library.js"
    options = ["--target", "js", "--export", _EXPORTS, "--async", "fetch_value"]
    process.run_checked([SCRIPTS / "ll2js-cc", "-O2", _SOURCE, *options, "-o", library])
    yield "| JavaScript: µs for each operation | Small | Ten times as large |"
    yield "|---|--:|--:|"
    yield from process.run_checked(["node", _SOURCE.with_suffix(".js"), library]).text.splitlines()
