"""Split IR text into tokens, and convert a token's position to a line and column.

Tokens are plain strings, held in reverse so that reading one is `list.pop` and looking ahead is
`tokens[-1]`. Nothing records positions: an error scans the text again to find its own.
"""

import re
from collections.abc import Iterator
from itertools import islice

from ll2js import limits
from ll2js.errors import Code, Error

END = "<end>"
_CHUNK_SIZE = 1 << 18

# Comments, debug records and summary entries are skipped. `, align 4`, `, !dbg !7` and a line that
# defines a metadata node are one token each, because they are most of a typical file.
_TOKEN = re.compile(
    r"""\s*+(?:(?:(?:;|\#dbg_|\^\d+\ =)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))\s*+)*+
    ( [-\w.+%@][-\w.$+]*+(?:"(?<=[%@]")[^"]*+")?+:?+
    | ,(?:\s*+align\s++\d++|\s*+![a-zA-Z_][\w.]*+\s++!\d++)?+
    | [=()\[\]{}<>*]
    | [$!]?"[^"]*+":?+
    | ![-\w.$\\]++(?:[ \t]*+=[^\n]*+)?+
    | [$\#][-\w.$]++:?+
    | \S | \Z )""",
    re.VERBOSE | re.ASCII,
)
_LONE_BACKSLASH = re.compile(rb"\\(?![0-9a-fA-F]{2})")
_PLAIN_NAME = re.compile(r"[-a-zA-Z$._][-\w$.]*", re.ASCII)
OPENERS, CLOSERS = frozenset("([{<"), frozenset(")]}>")


def unescape(quoted: str) -> bytes:
    """The bytes of the string literal `quoted`."""
    return decode_escapes(quoted[1:-1].encode("utf-8", "surrogateescape"))


def decode_escapes(data: bytes) -> bytes:
    """Decode `data`. A backslash escapes a backslash or two hexadecimal digits, and is otherwise literal."""
    data = _LONE_BACKSLASH.sub(rb"\\5C", data.replace(b"\\\\", b"\\5C"))
    return data.replace(b"\\", b"\\x").decode("unicode_escape").encode("latin-1")


def unquote(text: str) -> str:
    """The name or string that `text` denotes, with or without quotes."""
    return unescape(text).decode("utf-8", "surrogateescape") if text[:1] == '"' else text


def canonicalize_name(token: str) -> str:
    """The canonical form of the `%` or `@` name `token`: `%"a"` is `%a`, but `%"1"` is not `%1`."""
    if token[1:2] != '"':
        return token
    name = unquote(token[1:])
    return token[0] + name if _PLAIN_NAME.fullmatch(name) else f'{token[0]}"{name}"'


def get_bare_name(key: str) -> str:
    """The canonical name `key` without its sigil and quotes."""
    return key[2:-1] if key[1:2] == '"' else key[1:]


class Cursor:
    """Holds the tokens of one chunk of the text at a time. A chunk ends before a `define`."""

    def __init__(self, text: str, file: str) -> None:
        self.text = text
        self.file = file
        self.tokens: list[str] = []
        self.pop = self.tokens.pop
        self.function_name: str | None = None
        self.depth = 0
        self.chunk = (0, 0, 0)
        """Where the current chunk starts and ends in the text, and how many tokens it had."""

    def iterate_chunks(self, start: int = 0) -> Iterator[tuple[int, int, list[str]]]:
        text = self.text
        while start < len(text):
            end = text.find("\ndefine ", start + _CHUNK_SIZE)
            chunk_tokens = _TOKEN.findall(text, start, end) if end > 0 else ['"']
            if '"' in chunk_tokens:  # The last chunk, or one that would end inside a string.
                end = len(text)
                chunk_tokens = _TOKEN.findall(text, start)
            while chunk_tokens and not chunk_tokens[-1]:
                chunk_tokens.pop()
            chunk_tokens.append(END)
            yield start, end, chunk_tokens
            start = end

    def load_chunk(self, start: int, end: int, chunk_tokens: list[str]) -> None:
        self.chunk = (start, end, len(chunk_tokens))
        self.tokens[:] = reversed(chunk_tokens)

    def get_position(self) -> tuple[int, int]:
        """The chunk offset and token index of the last token read, for a later error."""
        return self.chunk[0], max(0, self.chunk[2] - len(self.tokens) - 1)

    def compute_token_lines(self, first_line: int) -> list[int]:
        """The line of each token of the chunk, which starts on `first_line`."""
        lines, line, previous = [], first_line, self.chunk[0]
        for match in _TOKEN.finditer(self.text, *self.chunk[:2]):
            line += self.text.count("\n", previous, match.start(1))
            previous = match.start(1)
            lines.append(line)
        return lines

    def make_error(
        self, message: str, code: Code = "syntax", position: tuple[int, int] | None = None, hint: str | None = None
    ) -> Error:
        start, index = position or self.get_position()
        match = next(islice(_TOKEN.finditer(self.text, start), index, None), None)
        offset = min(match.start(1) if match else len(self.text), len(self.text.rstrip()))
        line_start = self.text.rfind("\n", 0, offset) + 1
        line_end = self.text.find("\n", offset)
        return Error(
            code,
            message if len(message) < 400 else message[:400] + "...",
            self.file,
            self.text.count("\n", 0, offset) + 1,
            offset - line_start + 1,
            self.function_name,
            hint,
            self.text[line_start : line_end if line_end >= 0 else None].rstrip("\r"),
        )

    def make_syntax_error(self, token: str, expected: str) -> Error:
        if token == END and self.chunk[1] == len(self.text):
            return self.make_error(f"expected {expected}, but the file ends here", hint="the file may be truncated")
        if token == '"':
            return self.make_error("this string has no closing quote", hint="the file may be truncated")
        return self.make_error(f"expected {expected}, found {'define' if token == END else token[:60]!r}")

    def expect(self, expected: str) -> None:
        if (token := self.pop()) != expected:
            raise self.make_syntax_error(token, repr(expected))

    def accept(self, expected: str) -> bool:
        if self.tokens[-1] == expected:
            self.pop()
            return True
        return False

    def parse_natural(self) -> int:
        return self.convert_natural(self.pop())

    def convert_natural(self, token: str) -> int:
        if not (token.isascii() and token.isdigit() and len(token) <= 20):
            raise self.make_syntax_error(token, "a number")
        return int(token)

    def convert_alignment(self, token: str) -> int:
        alignment = self.convert_natural(token)
        if alignment & (alignment - 1) or alignment > 1 << 32:
            raise self.make_error("an alignment must be a power of two, up to 2^32", "invalid")
        return alignment

    def parse_string(self) -> str:
        return unquote(self.parse_quoted())

    def parse_quoted(self) -> str:
        token = self.pop()
        if token[0] != '"' or token[-1] != '"' or len(token) < 2:
            raise self.make_syntax_error(token, "a string")
        return token

    def parse_bracketed(self, depth: int = 0) -> str:
        """The text up to the matching closing bracket, where `depth` brackets are already open."""
        parts: list[str] = []
        while True:
            token = self.pop()
            if token == END:
                raise self.make_syntax_error(token, "a closing bracket")
            if parts and token[0] not in ",)]}>({" and parts[-1] not in OPENERS:
                parts.append(" ")
            parts.append(token)
            depth += (token in OPENERS) - (token in CLOSERS)
            if depth <= 0:
                return "".join(parts)

    def increase_depth(self) -> None:
        self.depth += 1
        if self.depth > limits.MAX_NESTING_DEPTH:
            raise self.make_error(f"types and constants may nest at most {limits.MAX_NESTING_DEPTH} deep", "limit")
