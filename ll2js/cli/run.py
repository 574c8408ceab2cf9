"""`ll2js run`: translate, or find the translation in the cache, and run it in Node."""

import argparse
import os
import shutil

from ll2js import processes
from ll2js.cli import arguments, exit_status, program_cache
from ll2js.errors import Error

_COMPILER_OPTIONS = (
    ("-I", "DIR", "search DIR for headers"),
    ("-std=", "NAME", "the language standard, as in -std=c++20"),
    ("-m", "FEATURE", "enable SIMD intrinsics, as in -msimd128 or -msse4.2"),
)


def main(argv: list[str]) -> int:
    """Run `ll2js run` with the arguments `argv`, and return the exit status."""
    separator_index = argv.index("--") if "--" in argv else len(argv)
    description = "Translate a program and run it in Node. It inherits stdin, stdout, stderr and the environment."
    parser = arguments.create_parser("ll2js run", "INPUT... [OPTION...] [-- ARG...]", description)
    parser.add_argument(
        "--timeout", type=_parse_timeout, metavar="SECONDS", help="kill the program after SECONDS, with status 124"
    )
    for prefix, metavar, help_text in _COMPILER_OPTIONS:
        option = prefix.rstrip("=")
        parser.add_argument(
            option,
            dest="compiler_flags",
            action="append",
            type=prefix.__add__,
            default=[],
            metavar=metavar,
            help=help_text,
        )
    arguments.add_options(parser, "run")
    args = arguments.parse_with_inputs(parser, argv[:separator_index], "IR, C or C++ files, or one translated program")
    node = shutil.which("node") or shutil.which("nodejs")
    if node is None:
        raise Error("toolchain", "running a program needs Node.js 26 or later, and there is no `node` on PATH")
    if args.inputs and _is_translated(args.inputs[0]):
        if len(args.inputs) > 1:
            parser.error("a translated program must be the only input; put its arguments after --")
        script = os.path.abspath(args.inputs[0])
    else:
        script = program_cache.ensure_program(args, args.compiler_flags)
    command = [node, *(["--enable-source-maps"] if args.debug else []), script, *argv[separator_index + 1 :]]
    if args.timeout is None:
        return processes.replace_process(command)
    try:
        return processes.supervise_process(command, args.timeout)
    except TimeoutError:
        exit_status.print_diagnostic(f"ll2js: the program timed out after {args.timeout:g} s")
        return exit_status.TIMED_OUT


def _parse_timeout(text: str) -> float:
    try:
        if 0 < float(text) < 1e9:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")


def _is_translated(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return path.endswith((".js", ".cjs", ".mjs")) or file.read(2) == b"#!"
