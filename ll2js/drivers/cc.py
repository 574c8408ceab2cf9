"""`ll2js-cc` and `ll2js-c++`. Object files are bitcode, and a link is a translation.

The driver has three steps: `CommandLine` parses, `compile_step` compiles, and `link_step` links. A compile-only run
replaces this process with clang as soon as the command line is parsed, so this module imports little.
"""

import sys
from collections.abc import Callable

from ll2js.cli import exit_status
from ll2js.drivers import compile_step
from ll2js.drivers.command_line import CommandLine
from ll2js.drivers.response_files import UsageError
lazy from ll2js.cli import arguments
lazy from ll2js.drivers import link_step

_DESCRIPTION = """\
Compile C and C++ to bitcode, or link an executable JavaScript program.
Options that are not listed here go to clang. For emcc's options, use ll2js-emcc.

compiler options:
  -c, -S, -E            stop at bitcode, at LLVM IR or after preprocessing
  -I DIR, -std=NAME     as for clang
  -L DIR, -l NAME       link a library that was built with ll2js
  -shared, -r           combine objects into a library, or into one object
  -Wl,FLAG              pass FLAG to the link
  -gsource-map          compile with -g, and write a source map to OUT.map
  @FILE                 read further arguments from FILE"""


def main(is_cxx: bool = False) -> int:
    """Run `ll2js-c++` if `is_cxx`, and otherwise `ll2js-cc`."""
    name = "ll2js-c++" if is_cxx else "ll2js-cc"
    return run_driver(name, lambda: _run_steps(name, sys.argv[1:], is_cxx))


def main_cxx() -> int:
    """Run `ll2js-c++`."""
    return main(is_cxx=True)


def run_driver(name: str, driver: Callable[[], int]) -> int:
    """Call `driver` and return its exit status. A `UsageError` is reported under the program name `name`."""

    def report_usage_errors() -> int:
        try:
            return driver()
        except UsageError as error:
            print(f"{name}: error: {error}", file=sys.stderr)
            return exit_status.USAGE_ERROR

    return exit_status.run_command(report_usage_errors)


def _run_steps(name: str, argv: list[str], is_cxx: bool) -> int:
    command_line = CommandLine(argv, is_cxx)
    if not {"--help", "-h"}.isdisjoint(command_line.clang_arguments):
        _print_help(name)
        return 0
    command_line.reject_assembly()
    if command_line.requires_link():
        return link_step.link_inputs(command_line)
    return compile_step.compile_inputs(command_line)


def _print_help(name: str) -> None:
    parser = arguments.create_parser(name, "[OPTION...] FILE...", _DESCRIPTION)
    arguments.add_options(parser, "driver")
    parser.add_argument("-o", metavar="OUT", help="the output path (default: a.out)")
    parser.add_argument("-g", action="store_true", help="compile with debug information")
    parser.print_help()


if __name__ == "__main__":
    sys.exit(main())
