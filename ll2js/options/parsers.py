"""Validate and normalize option values.

A `parse_*` function takes the argument of a `translate` keyword. A `collect_*` function takes the values of a
repeatable command-line flag, and returns such an argument.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

lazy from ll2js import files
lazy from ll2js.errors import Error
lazy from ll2js.files import StrPath
lazy from ll2js.options.values import LinkOptions, Source

type Level = Literal["0", "1", "2", "s"]
type Target = Literal["asmjs", "js"]
type Input = StrPath | Source

_LEVELS: dict[str, Level] = {"0": "0", "1": "1", "2": "2", "s": "s", "3": "2", "z": "s", "g": "1"}
_TARGETS: dict[str, Target] = {"asmjs": "asmjs", "js": "js"}


def pass_through[Value](value: Value) -> Value:
    """Return `value` unchanged, for an option that needs no validation."""
    return value


def parse_level(level: str | int) -> Level:
    """Return the optimization level that `-O<level>` selects."""
    return _parse_choice("optimization level", str(level), _LEVELS)


def parse_target(target: str) -> Target:
    """Return `target` if it is a kind of output."""
    return _parse_choice("target", target, _TARGETS)


def _parse_choice[Value](description: str, argument: str, choices: dict[str, Value]) -> Value:
    if argument not in choices:
        raise Error("option", f"{argument!r} is not a known {description}", hint=f"use one of {', '.join(choices)}")
    return choices[argument]


def parse_size(description: str, size: int | str) -> int:
    """Return `size`, such as `4096` or `"64M"`, in bytes. `description` names the option in the error message."""
    match = re.fullmatch(r"(\d{1,12}) ?(?:([KMG])(?:i?B)?)?", str(size), re.IGNORECASE | re.ASCII)
    if not match or not int(match[1]):
        message = f"{size!r} is not a size for the {description}"
        raise Error("option", message, hint="use a byte count, or a suffix as in 512K, 64M or 1G")
    return int(match[1]) << 10 * " KMG".index((match[2] or " ").upper())


def make_size_parser(description: str) -> Callable[[int | str], int]:
    """Return `parse_size` for the option that `description` names."""
    return lambda size: parse_size(description, size)


def allow_none[Argument, Value](parse: Callable[[Argument], Value]) -> Callable[[Argument | None], Value | None]:
    """Return a parser that accepts None, and applies `parse` to any other argument."""
    return lambda argument: None if argument is None else parse(argument)


def ensure_list(items: Any) -> list[Any]:
    """Return `items` as a list. A single name, path or `Source` becomes a list of one element."""
    is_single = isinstance(items, str | bytes) or not isinstance(items, Iterable)
    return [items] if is_single else list(items)


def parse_names(names: Iterable[str]) -> tuple[str, ...]:
    """Return `names` without duplicates. A set is sorted, so that the output is deterministic."""
    return tuple(dict.fromkeys(sorted(names) if isinstance(names, set | frozenset) else ensure_list(names)))


def parse_path(path: StrPath) -> str:
    """Return `path` as a string."""
    return os.fspath(path)


def parse_paths(paths: Iterable[StrPath]) -> tuple[str, ...]:
    """Return `paths` as strings."""
    return tuple(map(parse_path, ensure_list(paths)))


def load_source(item: Input) -> Source:
    """Return `item` if it is a `Source`, and otherwise read the file that it names."""
    return item if isinstance(item, Source) else Source(os.fsdecode(item), files.read_input(item))


def parse_sources(items: Iterable[Input]) -> tuple[Source, ...]:
    """Return `items` as `Source`s, reading those that are paths."""
    return tuple(map(load_source, ensure_list(items)))


def parse_defines(defines: Mapping[str, str | int] | None) -> Mapping[str, str]:
    """Return `defines` with each value as text. A Boolean becomes `0` or `1`."""
    return {name: str(int(value) if isinstance(value, bool) else value) for name, value in (defines or {}).items()}


def parse_link_options(link: LinkOptions | None) -> LinkOptions:
    """Return `link`, or the default linker flags if it is None."""
    return link or LinkOptions()


def get_source_name(path: str) -> str:
    """Return the name that error messages use for the command-line argument `path`."""
    return "<stdin>" if path == "-" else path


def read_argument(path: str) -> Source:
    """Read the file that the command-line argument `path` names. `-` is stdin."""
    return Source(get_source_name(path), files.read_input_or_stdin(path))


def collect_sources(paths: list[str]) -> list[Source]:
    """Read the files at `paths`. `-` is stdin."""
    return [read_argument(path) for path in paths]


def collect_names(values: list[str]) -> list[str]:
    """Split `values` at commas. In an `@FILE`, whitespace separates names too, and `#` starts a comment."""
    names: list[str] = []
    for value in values:
        if value.startswith("@"):
            lines = files.read_input_or_stdin(value[1:]).decode("utf-8-sig", "surrogateescape").splitlines()
            names += (name for line in lines for name in line.partition("#")[0].replace(",", " ").split())
        else:
            names += filter(None, map(str.strip, value.split(",")))
    return names


def collect_defines(definitions: list[str]) -> dict[str, str]:
    """Split each of `definitions` into a name and a value, which is `1` if it has no `=`."""
    parts = (definition.partition("=") for definition in definitions)
    return {name: value if equals else "1" for name, equals, value in parts}


def collect_whole_archives(paths: list[str]) -> LinkOptions:
    """Return the linker flags that link every member of the archives at `paths`."""
    return LinkOptions(whole_archives=tuple(map(get_source_name, paths)))
