"""Parse the values of `-sNAME=VALUE`."""

import re
from collections.abc import Iterable
lazy import difflib

from ll2js.drivers.response_files import ResponseFiles, UsageError
from ll2js.emscripten.settings_table import (
    EXTENDING_SETTINGS,
    GROUPS_BY_NAME,
    REMOVED_SETTINGS,
    RENAMED_SETTINGS,
    Value,
)
from ll2js.options.table import MODULARIZE_INSTANCE

_KNOWN_NAMES = frozenset((*GROUPS_BY_NAME, *RENAMED_SETTINGS, *EXTENDING_SETTINGS, *REMOVED_SETTINGS))
_LIST_ELEMENT = re.compile(r"""\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^,"'][^,]*|))\s*(?:,|\Z)""")
_KEYWORD_VALUES = {"true": 1, "false": 0, "emscripten": 1, "wasm": 1, "instance": MODULARIZE_INSTANCE}
"""`emscripten` and `wasm` are values of `SUPPORT_LONGJMP`."""


def parse_settings(assignments: Iterable[str], response_files: ResponseFiles) -> dict[str, Value]:
    """Return the settings that `assignments` give, by current name. Each has the form `NAME` or `NAME=VALUE`.

    A value of the form `@FILE` is read through `response_files`.
    """
    settings: dict[str, Value] = {}
    extensions: dict[str, tuple[str, ...]] = {}
    for assignment in assignments:
        spelled_name, equals, text = assignment.partition("=")
        is_negated = spelled_name.startswith("NO_") and spelled_name[3:] in _KNOWN_NAMES
        name = spelled_name[3:] if is_negated else spelled_name
        if name not in _KNOWN_NAMES:
            nearest = difflib.get_close_matches(name, sorted(_KNOWN_NAMES - set(REMOVED_SETTINGS)), cutoff=0.5)
            raise UsageError(
                f"unknown setting {name}" + f"; the nearest names are {', '.join(nearest)}" * bool(nearest)
            )
        if name in REMOVED_SETTINGS:
            continue
        current_name = (RENAMED_SETTINGS | EXTENDING_SETTINGS).get(name, name)
        group = GROUPS_BY_NAME[current_name]
        default = group.defaults[current_name]
        try:
            value = _parse_value(text if equals else "1", default, response_files)
            if is_negated and (value not in (0, 1)):
                raise ValueError("only a Boolean setting can have the prefix NO_")
        except ValueError as error:
            raise UsageError(f"-s{assignment}: {error}") from None
        value = int(not value) if is_negated else value
        if group.status == "refused" and value and value != default:
            raise UsageError(f"-s{assignment} is not supported: {group.description}")
        if name in EXTENDING_SETTINGS and isinstance(value, tuple):
            extensions[current_name] = value
        else:
            settings[current_name] = value
    for name, elements in extensions.items():
        settings[name] = (*get_list(settings, name), *elements)
    return settings


def get_list(settings: dict[str, Value], name: str) -> tuple[str, ...]:
    """Return the list setting `name` of `settings`, which is empty if it is absent."""
    value = settings.get(name, ())
    assert isinstance(value, tuple)
    return value


def get_integer(settings: dict[str, Value], name: str) -> int:
    """Return the integer setting `name` of `settings`."""
    value = settings[name]
    assert isinstance(value, int)
    return int(value)


def _parse_value(text: str, default: Value, response_files: ResponseFiles) -> Value:
    text = _remove_quotes(text.strip()) if not isinstance(default, tuple) or "," not in text else text.strip()
    if text.startswith("@"):
        lines = [line.strip() for line in response_files.read_text(text[1:]).splitlines()]
        lines = [line for line in lines if line and not line.startswith("#")]
        is_one_per_line = isinstance(default, tuple) and not "".join(lines).startswith("[")
        text = ",".join(line.removesuffix(",") for line in lines) if is_one_per_line else " ".join(lines)
    if isinstance(default, tuple):
        return _parse_list(text)
    return _remove_quotes(text) if isinstance(default, str) else _parse_integer(text)


def _remove_quotes(text: str) -> str:
    """Build systems that run no shell leave one or two pairs of quotes around a value."""
    while len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    return text


def _parse_list(text: str) -> tuple[str, ...]:
    if (unquoted := _remove_quotes(text)).startswith("[") or not re.search("['\"]", unquoted):
        text = unquoted
    if text.startswith("["):
        if not text.endswith("]"):
            raise ValueError("the list has no closing bracket; quote it if it contains spaces")
        text = text[1:-1]
    elements, position = [], 0
    while position < len(text):
        match = _LIST_ELEMENT.match(text, position)
        if not match or (match[3] or "").lstrip().startswith(("'", '"')):
            raise ValueError(f"the list has unbalanced quotes at {text[position:].strip()[:40]}")
        elements.append((match[1] or match[2] or match[3] or "").strip())
        position = match.end()
    return tuple(filter(None, elements))


def _parse_integer(text: str) -> int:
    if text.lower() in _KEYWORD_VALUES:
        return _KEYWORD_VALUES[text.lower()]
    match = re.fullmatch(r"(?:(0x[\da-f]+)|(-?\d+))(?:([kmgt])b?|b)?", text, re.IGNORECASE | re.ASCII)
    if not match:
        raise ValueError(f"expected an integer, or a size such as 64KB or 5MB, not {text!r}")
    return (int(match[1], 16) if match[1] else int(match[2])) << 10 * " kmgt".index((match[3] or " ").lower())
