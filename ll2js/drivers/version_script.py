"""Read which symbols a `--version-script` makes global or local. Version names have no effect in a static link."""

import re

from ll2js import files
from ll2js.errors import Error

_TOKEN = re.compile(r'/\*.*?\*/|#[^\n]*|("[^"]*"|[{};]|(?:global|local)\s*:(?!:)|[^\s{};"#]+)', re.DOTALL)
_GRAMMAR = re.compile(r"(?:w?\{(?:[w;]|\{[w;]*\})*\}w*;)+")
"""Matches the token sequence, with `w` in place of each word."""


def read_version_script(path: str) -> list[tuple[str, str]]:
    """Return the `(scope, pattern)` pairs of the script at `path`, where a scope is `global` or `local`."""
    text = files.read_input(path).decode("utf-8-sig", "replace")
    directives = []
    languages: list[str] = []
    scope, language = "global", ""
    tokens = [token for token in _TOKEN.findall(text) if token]
    if not _GRAMMAR.fullmatch("".join(token if token in ("{", "}", ";") else "w" for token in tokens)):
        raise Error("syntax", "this is not a version script of the form NAME { global: ...; local: ...; };", path)
    for previous, token in zip(["", *tokens], tokens, strict=False):
        if token == "{":
            scope = scope if languages else "global"
            languages.append(language)
            language = ""
        elif token == "}":
            languages.pop()
        elif previous == "extern":
            language = token.strip('"')
        elif token.endswith(":"):
            scope = token[:-1].strip()
        elif languages and token not in (";", "extern"):
            if languages[-1] != "C++":
                directives.append((scope, token.strip('"')))
            elif scope == "global":
                # These patterns match demangled names. Every C++ symbol stays global instead.
                directives.append((scope, "_Z*"))
    return directives
