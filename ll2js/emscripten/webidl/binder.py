"""Write the C++ and JavaScript glue for the classes that a WebIDL file describes.

Compile OUTFILE.cpp after the classes' headers, and link with --post-js OUTFILE.js. If the environment variable
IDL_CHECKS is ALL, the JavaScript asserts the type of each argument.
"""

import argparse
import os
from collections.abc import Sequence

from ll2js import files
from ll2js.cli import exit_status
from ll2js.emscripten.webidl.cpp_glue import format_cpp_glue
from ll2js.emscripten.webidl.js_glue import format_js_glue
from ll2js.emscripten.webidl.reader import read_bindings
from ll2js.emscripten.webidl.typescript import format_declarations_comment
from ll2js.errors import Error
from ll2js.linker.user_scope import decode_script
from ll2js.options import Source


def main(argv: Sequence[str] | None = None) -> int:
    """Run `webidl_binder.py` with the arguments `argv`, or with the process's, and return the exit status."""
    parser = argparse.ArgumentParser("webidl_binder.py", description=__doc__)
    parser.add_argument("--wasm64", action="store_true", help="not supported: pointers have 32 bits")
    parser.add_argument("infile", metavar="INFILE", help="the IDL file")
    parser.add_argument("outfile", metavar="OUTFILE", help="the path of the two outputs, without their extensions")
    arguments = parser.parse_args(argv)
    if arguments.wasm64:
        parser.error("--wasm64 is not supported: pointers have 32 bits")
    return exit_status.run_command(lambda: _write_glue(arguments.infile, arguments.outfile))


def _write_glue(input_path: str, output_stem: str) -> int:
    checks = os.environ.get("IDL_CHECKS") or "DEFAULT"
    if checks not in ("DEFAULT", "FAST", "ALL"):
        raise Error("option", f"IDL_CHECKS is {checks}, which is not one of DEFAULT, FAST, ALL")
    bindings = read_bindings(decode_script(Source(input_path, files.read_input(input_path))), input_path)
    outputs = {
        f"{output_stem}.js": format_js_glue(bindings, checks_types=checks == "ALL")
        + format_declarations_comment(bindings),
        f"{output_stem}.cpp": format_cpp_glue(bindings),
    }
    files.check_not_inputs(outputs, [input_path])
    for path, text in outputs.items():
        files.write_atomically(path, text.encode())
    return 0
