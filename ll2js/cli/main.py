"""The `ll2js` command and its small subcommands. Imports are lazy, so that each starts quickly."""

import os
import sys
lazy from importlib.metadata import version

from ll2js.cli import arguments, exit_status
from ll2js.options.parsers import collect_defines, read_argument
lazy from ll2js import files, sysroot
lazy from ll2js.cli import output, run, thread_cost
lazy from ll2js.emscripten import installation
lazy from ll2js.preprocess import expand_macros
lazy from ll2js.reports import size

_IR_INPUTS_HELP = ".ll, .bc, or bitcode .o and .a files; - is stdin"
_DESCRIPTION = """Link LLVM IR and translate it to one JavaScript file.

other commands, each with its own --help:
  ll2js run INPUT... [-- ARG...]   translate and run in Node; also takes C and C++
  ll2js size INPUT...              report the output's size by function
  ll2js preprocess FILE            print a JavaScript file after the macro stage
  ll2js paths NAME                 print the path of cmake, meson, emscripten, include or cache"""


def main(argv: list[str] | None = None) -> int:
    """Run the command line `argv`, by default that of the process, and return the exit status."""
    argv = sys.argv[1:] if argv is None else argv
    subcommands = {"run": _run_program, "size": _report_size, "preprocess": _preprocess_file, "paths": _print_path}
    if argv and argv[0] in subcommands:
        return exit_status.run_command(lambda: subcommands[argv[0]](argv[1:]))
    return exit_status.run_command(lambda: _translate_inputs(argv))


def _translate_inputs(argv: list[str]) -> int:
    if "--version" in argv:
        print(f"ll2js {version('ll2js')}")
        return 0
    parser = arguments.create_parser("ll2js", "INPUT... [-o OUT] [OPTION...]", _DESCRIPTION)
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    arguments.add_options(parser, "translate")
    args = arguments.parse_with_inputs(parser, argv, _IR_INPUTS_HELP)
    input_paths = arguments.get_input_paths(args)
    args.output = args.output or ("-" if input_paths[0] == "-" else os.path.splitext(input_paths[0])[0] + ".js")

    output.check_output_paths(output.get_output_paths(vars(args)), [*input_paths, *args.js_libraries])
    with files.record_inputs():
        output.write_translation(arguments.get_inputs(args), arguments.collect_keywords(args))
    return 0


def _run_program(argv: list[str]) -> int:
    """Naming `run.main` in the table of subcommands would import `run` for all of them."""
    return run.main(argv)


def _report_size(argv: list[str]) -> int:
    description = "Report the output's size by function, and why each function is retained."
    parser = arguments.create_parser("ll2js size", "INPUT... [-o REPORT.html] [OPTION...]", description)
    arguments.add_options(parser, "size")
    parser.add_argument("-o", dest="report_path", metavar="REPORT.html", help="also write a treemap")
    args = arguments.parse_with_inputs(parser, argv, _IR_INPUTS_HELP)
    input_paths = arguments.get_input_paths(args)

    output_paths = [args.report_path] if args.report_path else []
    output.check_output_paths(output_paths, [*input_paths, *args.js_libraries])
    with files.record_inputs() as recorded_paths:
        inputs, keywords = arguments.get_inputs(args), arguments.collect_keywords(args)
        result = output.run_translation(inputs, keywords)
    files.check_not_inputs(output_paths, recorded_paths)
    if args.report_path:
        output.write_text(args.report_path, size.render_html(result, os.path.basename(input_paths[0])))
    if args.report_path != "-":
        output.write_text("-", size.format_table(result) + thread_cost.describe_thread_cost(result, inputs, keywords))
    return 0


def _preprocess_file(argv: list[str]) -> int:
    description = "Print a JavaScript file after the macro stage."
    parser = arguments.create_parser("ll2js preprocess", "FILE [-D NAME[=VALUE]]...", description)
    parser.add_argument("file", metavar="FILE", help="- is stdin")
    arguments.add_options(parser, "preprocess")
    args = parser.parse_args(argv)

    output.write_text("-", expand_macros(read_argument(args.file), collect_defines(args.defines)).text)
    return 0


def _print_path(argv: list[str]) -> int:
    path_getters = {
        "cmake": lambda: sysroot.CMAKE_FILE,
        "meson": lambda: sysroot.CMAKE_FILE.with_name("meson.ini"),
        "emscripten": installation.create_directory,
        "include": sysroot.get_include_directory,
        "cache": sysroot.get_cache_directory,
    }
    parser = arguments.create_parser("ll2js paths", "NAME", "Print one of ll2js's paths.")
    parser.add_argument(
        "name",
        choices=path_getters,
        help="the CMake toolchain file, Meson's cross file, a stand-in for Emscripten, ll2js's headers, or the cache",
    )
    sys.stdout.buffer.write(os.fsencode(path_getters[parser.parse_args(argv).name]()) + b"\n")
    return 0
