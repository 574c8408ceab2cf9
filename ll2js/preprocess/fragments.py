"""JavaScript whose references to top-level names are not yet resolved.

The linker reads the references to find what is reachable, and prints a fragment only when every name is assigned.
"""

from collections.abc import Iterable
from string.templatelib import Template

import attrs


@attrs.frozen
class Reference:
    """A use or definition of a name that is not local: a runtime symbol, a linker constant or a host global."""

    name: str


type Fragment = tuple[str | Reference, ...]
"""Chunks of JavaScript text, which are never inspected, and the references between them."""

type Code = str | int | Reference | Fragment | Template
"""Anything that converts to a fragment. A template string may interpolate any other `Code`."""


@attrs.frozen
class Declaration:
    """A top-level function or variable of the runtime."""

    code: Fragment
    """A whole function declaration, or a variable's declarator, which has neither `var` nor `;`."""
    is_variable: bool


def to_fragment(code: Code) -> Fragment:
    """Flatten `code`."""
    if isinstance(code, Template):
        return join_code("", (part if isinstance(part, str) else part.value for part in code))
    if isinstance(code, tuple):
        return code
    return (code if isinstance(code, Reference) else str(code),)


def join_code(separator: str, items: Iterable[Code]) -> Fragment:
    """Concatenate `items`, with `separator` between them."""
    chunks: list[str | Reference] = []
    for index, item in enumerate(items):
        if index and separator:
            chunks.append(separator)
        chunks += to_fragment(item)
    return tuple(chunks)
