"""The exceptions for invalid input and for bugs in the translator."""

from typing import Literal

import attrs

Code = Literal["input", "syntax", "invalid", "unsupported", "link", "limit", "option", "macro", "toolchain"]


@attrs.define(auto_exc=True, str=False)
class Error(Exception):
    """Input that cannot be translated, with a stable error code and a source location."""

    code: Code
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    function: str | None = None
    hint: str | None = None
    source_line: str | None = None
    origin: str | None = None
    """The location in the C source, as `parser.c:41`, when debug information gives it."""
    subject: object = attrs.field(default=None, repr=False)
    """The instruction or symbol that caused the error, from which the front end finds the user's line."""

    def __reduce__(self) -> tuple[type[Error], tuple[object, ...]]:
        """Pickle without `subject`, which references the whole module."""
        return Error, attrs.astuple(self, recurse=False)[:-1]

    def __str__(self) -> str:
        location = "".join(f"{part}:" for part in (self.file, self.line, self.column) if part)
        lines = [f"{location} error[{self.code}]: {self.message}".lstrip()]
        if self.source_line:
            start = max(0, (self.column or 1) - 80)
            lines.append(self.source_line[start : start + 160])
            if self.column:
                lines.append(" " * (self.column - 1 - start) + "^")
        if self.function:
            lines.append(f"  in function {self.function}" + (f" ({self.origin})" if self.origin else ""))
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)


class InternalCompilerError(Exception):
    """A bug in ll2js. The message names the pass and the function."""
