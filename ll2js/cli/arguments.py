"""Derive a command's argument parser from the option table, and convert its results to keywords of `translate`."""

import argparse
from typing import Any

from ll2js.options import OPTIONS
from ll2js.options.declaration import Command
from ll2js.options.parsers import Input, read_argument


class _RejectOption(argparse.Action):
    """Report an option that only other commands accept."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        parser.error(f"{self.option_strings[0]} is not an option of this command; use it with `ll2js INPUT... -o OUT`")


def create_parser(program: str, usage: str, description: str) -> argparse.ArgumentParser:
    """Return a parser without options, whose `--help` shows `program`, `usage` and `description`."""
    return argparse.ArgumentParser(
        program,
        f"{program} {usage}",
        description,
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        # A command may redefine a flag that it rejects, as `ll2js size` does with `-o`.
        conflict_handler="resolve",
    )


def add_options(parser: argparse.ArgumentParser, command: Command) -> None:
    """Add the options of `command` to `parser`. Each is stored under its keyword, as None or `[]` if it is absent."""
    for option in OPTIONS:
        settings: dict[str, Any] = {"dest": option.keyword, "help": option.help, "default": None}
        if command not in option.commands:
            settings |= {"action": _RejectOption, "nargs": "?", "help": argparse.SUPPRESS}
        elif not option.metavar:
            settings |= {"action": "store_true"}
        elif option.collect:
            settings |= {"action": "append", "default": [], "metavar": option.metavar}
        else:
            has_default = option.default is not None and "(default: " not in option.help
            settings |= {"metavar": option.metavar, "help": option.help + f" (default: {option.default})" * has_default}
        if option.flag:
            parser.add_argument(option.flag, **settings)


def parse_with_inputs(parser: argparse.ArgumentParser, argv: list[str], inputs_help: str) -> argparse.Namespace:
    """Parse `argv` with `parser`, and require at least one input. `inputs_help` describes the inputs in `--help`."""
    parser.add_argument("inputs", nargs="*", metavar="INPUT", help=inputs_help)
    args = parser.parse_intermixed_args(argv)
    if not get_input_paths(args):
        parser.error("no input; see --help")
    return args


def collect_keywords(args: argparse.Namespace) -> dict[str, Any]:
    """Return the `translate` keywords for the options present in `args`. This reads the files that they name."""
    keywords = {}
    for option in OPTIONS:
        value: Any = getattr(args, option.keyword, None)
        if value not in (None, []):
            keywords[option.keyword] = option.collect(value) if option.collect else value
    return keywords


def get_input_paths(args: argparse.Namespace) -> list[str]:
    """Return the paths of the inputs in `args`, including those of `--whole-archive`."""
    return [*args.inputs, *args.link]


def get_inputs(args: argparse.Namespace) -> list[Input]:
    """Return the inputs in `args` for `translate`. Files remain paths, which it reads one at a time."""
    return [read_argument(path) if path == "-" else path for path in get_input_paths(args)]
