"""Find which of `printf`'s optional conversions a program can use, so that the code for the others is not linked.

The result is the constant `__ll2js_formats` of `sysroot/c/libc/formats.h`. If a format string is not known,
every feature is enabled.
"""

import re
from collections.abc import Iterable

from ll2js.parse.tokens import unescape

SYMBOL = "__ll2js_formats"
ALL_FEATURES = 0xFF
ROUNDS_LONG_DOUBLE = 0x100
"""Not a conversion: with this bit, `%Lf` formats the nearest double."""
_FEATURES = {
    1: re.compile(rb"[aefgAEFG]$"),
    2: re.compile(rb"m$"),
    4: re.compile(rb"(?:l[cs]|[CS])$"),
    8: re.compile(rb"\$"),
    16: re.compile(rb"n$"),
    32: re.compile(rb"[bB]$"),
}
_CONVERSION = re.compile(rb"%[-+ #'\d.*$hlLqjzZt]*.?", re.DOTALL)
_PRINTF_REFERENCE = re.compile(r"@\w*printf\w*")
_VARIADIC_CALL = re.compile(r"\(([^()]*), \.\.\.\) $")
_VARIADIC_PRINTF = re.compile(r"@(?:__)?(?:f|s|sn|d|as)?printf(?:_chk)?")
_ARGUMENT = re.compile(r"(?:[^(),]|\([^()]*\))+")
_STRING_NAME = re.compile(r" ?ptr (?:\w+(?:\(\d+\))? )*(@[-\w.$]+)")
_MAX_TEXT_LENGTH = 1 << 20
"""For a longer module the saving is negligible, so the search is skipped."""


def is_printf_like(name: str) -> bool:
    """Whether the symbol `name` belongs to the `printf` family."""
    return "printf" in name


def find_features(texts: Iterable[str]) -> int:
    """Return the mask of the features that the format strings in the IR modules `texts` need."""
    feature_mask = 0
    for text in texts:
        if len(text) > _MAX_TEXT_LENGTH:
            return ALL_FEATURES
        strings = dict(re.findall(r'\n(@[-\w.$]+) = (?:private|internal) [\w ]*constant \[\d+ x i8\] c("[^"]*")', text))
        for reference in _PRINTF_REFERENCE.finditer(text):
            line_prefix = text[text.rfind("\n", 0, reference.start()) + 1 : reference.start()]
            if line_prefix.startswith("declare "):
                continue
            call = _VARIADIC_CALL.search(line_prefix)
            if not call or not _VARIADIC_PRINTF.fullmatch(reference[0]):
                return ALL_FEATURES
            arguments = _ARGUMENT.findall(text, reference.end() + 1, text.find("\n", reference.end()))
            name = _STRING_NAME.fullmatch("".join(arguments[call[1].count(",") :][:1]))
            string = name and strings.get(name[1])
            if not string:
                return ALL_FEATURES
            for conversion in _CONVERSION.findall(unescape(string)):
                feature_mask |= sum(bit for bit, pattern in _FEATURES.items() if pattern.search(conversion))
    return feature_mask


def format_definition(feature_mask: int) -> str:
    """Return the IR that defines `SYMBOL` as `feature_mask`."""
    return f"@{SYMBOL} = constant i32 {feature_mask}"
