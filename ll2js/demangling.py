"""Demangle the symbol names of C++ and Rust, for messages and reports."""

import re

lazy import demangle

_MANGLED_PREFIX = re.compile(r"_?_(Z|R[A-Z])")
_CLONE_SUFFIX = re.compile(r"(?:\.\w+)+$")


def demangle_name(name: str) -> str:
    """The source-level name of the symbol `name`, which is `name` itself unless it is mangled.

    A suffix that LLVM or a pass has added, such as `.1` or `.export`, is kept.
    """
    if not _MANGLED_PREFIX.match(name):
        return name
    symbol = _CLONE_SUFFIX.sub("", name)
    return demangle.demangle(symbol) + name.removeprefix(symbol)
