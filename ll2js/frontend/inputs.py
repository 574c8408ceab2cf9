"""Detect the format of an input from its content, unpack archives, and reject what is not LLVM IR."""

import codecs
import re
from collections.abc import Iterator

import attrs

from ll2js import abi, archive, limits
from ll2js.errors import Error
from ll2js.frontend.large_constants import LargeConstants
from ll2js.options import LinkOptions, Source

_COMPILE_HINT = "make IR with `ll2js-cc -c` or `clang -S -emit-llvm`"
_NATIVE_CODE = ("native code, not LLVM IR", _COMPILE_HINT)
_UNSUPPORTED_FORMATS = {
    b"\x7fELF": _NATIVE_CODE,
    b"\xcf\xfa\xed\xfe": _NATIVE_CODE,
    b"\xce\xfa\xed\xfe": _NATIVE_CODE,
    b"\xca\xfe\xba\xbe": _NATIVE_CODE,
    b"MZ": _NATIVE_CODE,
    b"\x64\x86": _NATIVE_CODE,
    b"\0asm": ("WebAssembly, not LLVM IR", _COMPILE_HINT),
    b"\x1f\x8b": ("compressed with gzip", "decompress it first"),
    abi.SIDE_MODULE_HEADER.encode(): (
        "a side module",
        "load it with dlopen, or link the objects that it was made from",
    ),
    codecs.BOM_UTF16_LE: ("UTF-16 text", "save it as UTF-8"),
    codecs.BOM_UTF16_BE: ("UTF-16 text", "save it as UTF-8"),
}
_SOURCE_SUFFIXES = (".c", ".h", ".i", ".cc", ".cpp", ".cxx", ".c++", ".hpp")
_C_START = re.compile(r"\s*(?:#\s*(?:include|define|if|pragma|\d)|/[*/]|(?:int|void|static|typedef|extern|struct)\s)")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


@attrs.frozen
class Input:
    name: str
    data: str | bytes
    """IR text as `str`, or bitcode as `bytes`."""
    is_member: bool = False
    """Whether it is an archive member that is linked only if it defines an undefined symbol."""
    library_tag: archive.SharedLibraryTag | None = None


def unpack_source(source: Source, constants: LargeConstants, link: LinkOptions) -> Iterator[Input]:
    """Yield `source`, or each member if it is an archive.

    Large initializers in text are moved to `constants`. `link` names the archives whose members are all linked.
    """
    if len(source.data) > limits.MAX_INPUT_BYTES:
        raise Error("limit", f"an input may have at most {limits.MAX_INPUT_BYTES >> 20:,} MiB", source.name)
    is_whole_archive = source.name in link.whole_archives
    if isinstance(source.data, bytes) and (is_whole_archive or source.data.startswith(archive.MAGICS)):
        for member in archive.read_members(source.name, source.data):
            member_name, library_tag = archive.split_library_tag(member.name)
            name = f"{source.name}({member_name})"
            is_member = not is_whole_archive or bool(library_tag and not library_tag.is_direct)
            yield Input(name, _decode_content(name, member.data, constants), is_member, library_tag)
    else:
        yield Input(source.name, _decode_content(source.name, source.data, constants))


def _decode_content(name: str, data: str | bytes, constants: LargeConstants) -> str | bytes:
    if isinstance(data, str):
        data = data.encode("utf-8", "surrogateescape")
    if data.startswith(archive.BITCODE_MAGICS):
        return data
    for magic, (kind, hint) in _UNSUPPORTED_FORMATS.items():
        if data.startswith(magic):
            raise Error("input", f"this file is {kind}", name, hint=hint)
    text = constants.extract(data).decode("utf-8", "surrogateescape")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if "\0" in text:
        raise Error("input", "this file is binary, but not LLVM bitcode or an archive of it", name, hint=_COMPILE_HINT)
    if _C_START.match(text) and (
        name.lower().endswith(_SOURCE_SUFFIXES) or "define " not in text.replace("#define", "")
    ):
        hint = f"{_COMPILE_HINT}, or try it at once with `ll2js run`"
        raise Error("input", "this file is C or C++ source, not LLVM IR", name, hint=hint)
    # Bytes that are not UTF-8 can only occur in comments or in strings, where this escape is equivalent.
    return text if text.isascii() else _NOT_UTF8.sub(lambda match: f"\\{ord(match[0]) & 0xFF:02X}", text)
