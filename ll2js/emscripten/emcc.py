"""`ll2js-emcc` and `ll2js-em++`: the steps of `ll2js-cc`, with Emscripten's command line."""

import sys
lazy import shlex
lazy from importlib.metadata import version

from ll2js.cli import exit_status
from ll2js.drivers import compile_step
from ll2js.drivers.cc import run_driver
from ll2js.drivers.response_files import UsageError
from ll2js.emscripten.command_line import EmccCommandLine
from ll2js.emscripten.installation import VERSION
from ll2js.sysroot.clang import build_clang_command
lazy from ll2js.emscripten import link_step
lazy from ll2js.errors import Error

_HELP = """\
usage: {name} [OPTION...] FILE...

Compiles and links as Emscripten's emcc does. The output is always JavaScript, with the Module lifecycle.
To build a project without edits: PATH="$(ll2js paths emscripten):$PATH" make

options:
  -o OUT                   NAME.js, NAME.mjs or NAME.html (default: a.out.js)
  -c, -S, -E               stop at bitcode, at LLVM IR or after preprocessing
  -O0|1|2|3|s|z            the optimization level; a link defaults to -O2
  -sNAME[=VALUE]           a setting; VALUE is a number, a size, a list or @FILE
  -g, --profiling          preserve function names
  -gsource-map             also write OUT.map
  -fexceptions             let C++ code catch exceptions
  -pthread                 define the macros of a build with threads
  -lembind, --bind         link Embind
  -lnodefs.js, -lidbfs.js  link a file system
  --no-entry               do not run or export main
  --js-library FILE        functions written in JavaScript
  -jsDNAME[=VALUE]         define NAME for the libraries' #if and {{{{{{ }}}}}}
  --pre-js FILE            JavaScript before the runtime, in its scope
  --post-js FILE           JavaScript after the runtime, in its scope
  --extern-pre-js FILE     text at the start of the output
  --extern-post-js FILE    text at the end of the output
  --embed-file PATH[@DEST] put a file or directory in the output
  --preload-file PATH[@DEST]
                           put a file or directory in NAME.data
  --exclude-file PATTERN   omit matching files from those two
  --shell-file FILE        the template of NAME.html
  --emit-tsd FILE          write TypeScript declarations
  --closure 0|1            with 1, exports are only on Module; the output is minified either way
  --version, -v            print the version
  @FILE                    read further arguments from FILE

Other options go to clang, or are the long options of `ll2js --help`. EMCC_CFLAGS is appended to the command line.
docs/emscripten-settings.md lists the settings.

emcc: supported targets: llvm bitcode, JavaScript, NOT elf"""
"""libtool builds shared libraries only if the linker's help has a line that matches `: supported targets:.* elf`."""


def main(is_cxx: bool = False) -> int:
    """Run `ll2js-em++` if `is_cxx`, and otherwise `ll2js-emcc`."""
    name = "ll2js-em++" if is_cxx else "ll2js-emcc"

    def report_errors() -> int:
        try:
            return _run_steps(name, sys.argv[1:], is_cxx)
        except Error as error:
            # Tools that read emcc's output look for clang's `error:`.
            first_line, newline, rest = str(error).replace(f"error[{error.code}]:", "error:", 1).partition("\n")
            prefix = "" if error.file else f"{name}: "
            exit_status.print_diagnostic(f"{prefix}{first_line} [{error.code}]{newline}{rest}")
            return exit_status.get_error_status(error)

    return run_driver(name, report_errors)


def main_cxx() -> int:
    """Run `ll2js-em++`."""
    return main(is_cxx=True)


def _run_steps(name: str, argv: list[str], is_cxx: bool) -> int:
    command_line = EmccCommandLine(argv, is_cxx)
    if (answer := _answer_query(name, command_line)) is not None:
        print(answer)
        return 0
    if "-v" in command_line.clang_arguments and not command_line.linker_arguments:
        print(_format_version(), file=sys.stderr, flush=True)
    elif not command_line.linker_arguments and not any(
        flag.startswith(("-print-", "--print-")) for flag in command_line.clang_arguments
    ):
        raise UsageError("no input files")
    command_line.reject_assembly()
    if command_line.requires_link():
        return link_step.link_inputs(command_line)
    return compile_step.compile_inputs(command_line)


def _answer_query(name: str, command_line: EmccCommandLine) -> str | None:
    """The output for the first flag that only asks for information, or None if there is none."""
    for flag in command_line.clang_arguments:
        match flag:
            case "--help" | "-h":
                return _HELP.format(name=name)
            case "--version" | "--check":
                return _format_version()
            case "-dumpversion":
                return VERSION
            case "-dumpmachine" | "-print-target-triple" | "--print-target-triple":
                return command_line.triple
            case "--cflags":
                other_flags = [item for item in command_line.clang_arguments if item != flag]
                command = build_clang_command(other_flags, command_line.triple)
                return shlex.join(command[command.index(f"--target={command_line.triple}") :])
            case "--show-ports" | "--clear-ports":
                return "ll2js has no ports."
            case "--clear-cache":
                return "Nothing to clear: ll2js rebuilds an outdated library itself."
    return None


def _format_version() -> str:
    """Build systems recognize the compiler by this line, and take its first number as the version."""
    return (
        f"emcc (Emscripten gcc/clang-like replacement + linker emulating GNU ld) {VERSION} (ll2js {version('ll2js')})"
    )
