"""`ll2js-nm`: list the symbols of object files and archives in BSD's format, which libtool reads."""

import argparse
import contextlib
import sys

from ll2js import python_settings
from ll2js.cli import exit_status
from ll2js.frontend import inputs, units
from ll2js.frontend.large_constants import LargeConstants
from ll2js.llvm.client import LLVMProcess
from ll2js.llvm.symbols import Symbol
from ll2js.options import Options
from ll2js.options.parsers import load_source


def main() -> int:
    """Run `ll2js-nm`."""
    parser = argparse.ArgumentParser("ll2js-nm", description="List the symbols of object files and archives.")
    parser.add_argument("paths", nargs="+", metavar="FILE")
    parser.add_argument("-g", "--extern-only", "-D", "--dynamic", action="store_true", help="omit local symbols")
    parser.add_argument("-u", "--undefined-only", action="store_true", help="omit defined symbols")
    parser.add_argument("-U", "--defined-only", action="store_true", help="omit undefined symbols")
    parser.add_argument("-B", "-p", action="store_true", help="accepted, with no effect")
    args = parser.parse_args()
    return exit_status.run_command(lambda: _print_symbols(args))


def _print_symbols(args: argparse.Namespace) -> int:
    options, constants = Options(), LargeConstants()
    with python_settings.override_settings(), contextlib.closing(LLVMProcess()) as llvm:
        for path in args.paths:
            for item in inputs.unpack_source(load_source(path), constants, options.link):
                lines = [f"\n{item.name}:\n"] if len(args.paths) > 1 or item.name != path else []
                text = units.read_text(llvm.worker, item, constants)
                for name, symbol in sorted(units.load_unit(llvm.worker, item, text, options).symbols.items()):
                    letter = _get_type_letter(symbol)
                    is_undefined = letter in "Uw"
                    is_omitted = args.defined_only if is_undefined else args.undefined_only
                    if not (is_omitted or symbol.linkage == "private" or (args.extern_only and symbol.is_local)):
                        lines.append(f"{(' ' if is_undefined else '0') * 8} {letter} {name}\n")
                sys.stdout.buffer.write("".join(lines).encode(errors="surrogateescape"))
    return 0


def _get_type_letter(symbol: Symbol) -> str:
    if symbol.is_local:
        return "t" if symbol.is_function else "d"
    if not symbol.is_linkable:
        return "U" if symbol.needs_definition else "w"
    if symbol.linkage.startswith(("weak", "linkonce")):
        return "W" if symbol.is_function else "V"
    return "T" if symbol.is_function else "D"
