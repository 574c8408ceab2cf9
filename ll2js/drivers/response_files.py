"""Expand `@FILE` arguments, for the compiler and for the linker."""

import codecs
import os
lazy import shlex

MAX_RESPONSE_FILES = 1000


class UsageError(Exception):
    """An invalid or unsupported command line."""


class ResponseFiles:
    """Reads the response files of one command line, and records their paths."""

    def __init__(self) -> None:
        self.paths: list[str] = []
        """The files that were read. They are inputs, which no output may overwrite."""

    def read_text(self, path: str) -> str:
        """Return the contents of the file `path`."""
        self.paths.append(path)
        if len(self.paths) > MAX_RESPONSE_FILES:
            raise UsageError(f"the response file {path} includes itself")
        try:
            with open(path, "rb") as file:
                text = os.fsdecode(file.read().removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"))
            if "\0" in text:
                raise ValueError("it is binary or UTF-16; save it as UTF-8")
            return text
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot read the response file {path}: {error}") from None

    def read_arguments(self, path: str) -> list[str]:
        """Return the arguments in the file `path`, split with shell quoting rules."""
        lexer = shlex.shlex(self.read_text(path), posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        if os.sep == "\\":
            lexer.escape = ""
        try:
            return list(lexer)
        except ValueError as error:
            raise UsageError(f"cannot read the response file {path}: {error}") from None
