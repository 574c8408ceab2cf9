"""Read `ar` archives, in GNU's and BSD's formats, and thin ones."""

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from ll2js import files
from ll2js.errors import Error

MAGIC_BYTES = 8
_THIN_MAGIC = b"!<thin>\n"
MAGICS = (b"!<arch>\n", _THIN_MAGIC)
BITCODE_MAGICS = (b"BC\xc0\xde", b"\xde\xc0\x17\x0b")
_HEADER_BYTES = 60
_SYMBOL_TABLES = (b"/", b"/SYM64/")
_DIRECTIVES_HEADER = "; ll2js link directives\n"
_LIBRARY_TAG = re.compile(r"(?s)(.*)\[(in|for) (.*)\]")


class Member(NamedTuple):
    name: str
    data: bytes


class SharedLibraryTag(NamedTuple):
    """A shared library is an archive, in which each member's name ends with this tag."""

    library: str
    is_direct: bool
    """Whether the member is one of the library's own objects, rather than from a static library that it may use."""

    def __str__(self) -> str:
        return f"[{'in' if self.is_direct else 'for'} {self.library}]"


def split_library_tag(name: str) -> tuple[str, SharedLibraryTag | None]:
    """Split the member `name` into its file name and its shared library tag, if it has one."""
    match = _LIBRARY_TAG.fullmatch(name)
    return (match[1], SharedLibraryTag(match[3], match[2] == "in")) if match else (name, None)


def format_directives(directives: Iterable[tuple[str, str]]) -> bytes:
    """Return an IR module of comments that records `directives`: a link's symbol flags, as (kind, pattern) pairs."""
    return "".join([_DIRECTIVES_HEADER, *(f"; {kind} {pattern}\n" for kind, pattern in directives)]).encode()


def parse_directives(text: str) -> list[tuple[str, str]]:
    """Return the directives that `format_directives` wrote to `text`. Any other module has none."""
    return re.findall(r"\n; (\S+) (.*)", text) if text.startswith(_DIRECTIVES_HEADER) else []


def read_members(name: str, data: bytes) -> list[Member]:
    """Return the members of the archive `data` in order, without the symbol table.

    `name` is its path. A thin archive only has its members' paths, which are relative to its directory.
    """
    if not data.startswith(MAGICS):
        raise Error("input", "this is not an archive", name)
    members = []
    long_names = b""
    offset = MAGIC_BYTES
    while offset < len(data):
        header = data[offset : offset + _HEADER_BYTES]
        member_name, size = header[:16].rstrip(), header[48:58].strip()
        is_external = data.startswith(_THIN_MAGIC) and member_name not in (b"//", *_SYMBOL_TABLES)
        size = b"0" if is_external else size
        if header[58:] != b"`\n" or not size.isdigit() or offset + _HEADER_BYTES + int(size) > len(data):
            raise Error("input", f"this archive is damaged or truncated at byte {offset}", name)
        body = data[offset + _HEADER_BYTES : offset + _HEADER_BYTES + int(size)]
        offset += _HEADER_BYTES + len(body) + len(body) % 2
        if member_name == b"//":
            long_names = body
            continue
        if member_name.startswith(b"#1/") and member_name[3:].isdigit():
            member_name, body = body[: int(member_name[3:])].rstrip(b"\0"), body[int(member_name[3:]) :]
        elif member_name.startswith(b"/") and member_name[1:].isdigit():
            member_name = long_names[int(member_name[1:]) : long_names.find(b"\n", int(member_name[1:]))]
        if member_name not in _SYMBOL_TABLES and not member_name.startswith(b"__.SYMDEF"):
            path = os.fsdecode(member_name.removesuffix(b"/"))
            members.append(Member(path, _read_thin_member(name, path) if is_external else body))
    return members


def _read_thin_member(archive_path: str, member_path: str) -> bytes:
    if "\0" in member_path:
        raise Error("input", "this archive is damaged: a member's path contains a null byte", archive_path)
    try:
        return files.read_input(os.path.join(os.path.dirname(archive_path), member_path))
    except Error as error:
        hint = "a thin archive only names its members; keep them in place, or make it without ar's T flag"
        raise Error(error.code, error.message, f"{archive_path}({member_path})", hint=hint) from None
