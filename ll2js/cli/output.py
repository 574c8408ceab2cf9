"""Run a translation for a command, and write its output files."""

import gc
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

from ll2js import api, files
from ll2js.cli import exit_status, progress
from ll2js.errors import Error
from ll2js.options.parsers import Input
lazy from ll2js.linker import get_declarations_path
lazy from ll2js.pipeline import Result


def run_translation(inputs: Iterable[Input], keywords: Mapping[str, Any]) -> Result:
    """Call `translate` with `inputs` and `keywords`, show its progress on a terminal, and print its warnings."""
    gc.disable()
    with progress.open_progress_bar() as report_progress:
        result = api.translate(inputs, progress=report_progress, **keywords)
    # The process is about to exit, and garbage-collecting the IR first would add a tenth to its time.
    gc.freeze()
    for warning in result.warnings:
        exit_status.print_diagnostic(f"ll2js: warning: {warning}")
    return result


def write_translation(inputs: Iterable[Input], keywords: Mapping[str, Any]) -> None:
    """Translate `inputs` with `keywords`, and write the result to `keywords["output"]`, where `-` is stdout.

    No output may overwrite a file that the translation, or an enclosing `files.record_inputs`, has read.
    """
    path = keywords["output"]
    with files.record_inputs() as recorded_paths:
        result = run_translation(inputs, {**keywords, "output": "out.js" if path == "-" else path})
    files.check_not_inputs(get_output_paths(keywords), recorded_paths)
    write_result(path, result, keywords.get("executable", False))


def get_output_paths(keywords: Mapping[str, Any]) -> list[str]:
    """Return the paths that `write_translation` writes for `keywords`."""
    path = keywords["output"]
    paths = [path]
    if keywords.get("debug"):
        paths.append(f"{path}.map")
    if keywords.get("dump"):
        paths.append(f"{path}.html")
    if keywords.get("dts"):
        paths.append(get_declarations_path(path))
    return paths


def check_output_paths(output_paths: list[str], input_paths: Iterable[str]) -> None:
    """Raise `Error` before the translation if one of `output_paths` cannot be written or is among `input_paths`."""
    if "-" in output_paths and len(output_paths) > 1:
        raise Error("option", "-g, --dts and --dump write a second file beside the output; name the output with -o")
    for path in output_paths:
        if path != "-" and os.path.isdir(path):
            raise Error("input", "cannot write this file: it is a directory", path)
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise Error("input", "cannot write this file: its directory does not exist", path)
    files.check_not_inputs(output_paths, input_paths)


def write_text(path: str, text: str, executable: bool = False) -> None:
    """Write `text` to `path`, where `-` is stdout. `executable` sets the file's execute permission."""
    data = text.encode("utf-8", "surrogateescape")
    if path == "-":
        sys.stdout.buffer.write(data)
    else:
        files.write_atomically(path, data, executable)


def write_result(path: str, result: Result, executable: bool = False) -> None:
    """Write the program in `result` to `path`, with execute permission if `executable`, and its other files beside it.

    The program is written last, so that it is replaced only if every other write succeeded.
    """
    if result.source_map:
        write_text(f"{path}.map", result.source_map)
    if result.declarations:
        write_text(os.fspath(get_declarations_path(path)), result.declarations)
    if result.dump:
        write_text(f"{path}.html", result.dump)
        exit_status.print_diagnostic(f"ll2js: the dump is in {path}.html")
    write_text(path, result.js, executable)
