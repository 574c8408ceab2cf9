"""Keep large initializers out of LLVM and the parser, which both allocate an object for each element.

    @table = constant [500000 x i32] [i32 1, i32 2, ...]

becomes a placeholder of the same size, linkage and alignment, which holds the digest of the bytes:

    @table = externally_initialized constant <{ i64, [32 x i8], [1999960 x i8] }>
        <{ i64 ptrtoint (ptr @table to i64), [32 x i8] c"DIGEST", [1999960 x i8] zeroinitializer }>

LLVM folds no load from an `externally_initialized` variable, and neither splits nor shrinks one whose address is
stored. After linking, `restore` replaces the placeholder with the bytes.
"""

import hashlib
import re
import struct
from collections.abc import Callable
from functools import cache

from ll2js.errors import Error
from ll2js.ir import types
from ll2js.ir.layout import DataLayout
from ll2js.ir.types import Type
from ll2js.ir.values import Aggregate, Bytes, Module, Variable
from ll2js.parse import parse_module
from ll2js.parse.tokens import unquote
lazy from ll2js.frontend.bitcode_initializers import BitcodeInitializers
lazy from ll2js.frontend.initializer_encoder import encode_initializer, find_type_end

MIN_TEXT_BYTES = 1 << 15
"""A shorter definition stays visible to the optimiser."""
_LARGE_FILE_BYTES, _MIN_TEXT_BYTES_IN_LARGE_FILE = 1 << 24, 1 << 9
MIN_BITCODE_BYTES = 1 << 22
"""LLVM prints a shorter block of bitcode constants in little memory, and faster than it is decoded here."""
_MIN_TEXT_BYTES_PER_NUMBER = 4
_MAX_VARIABLE_BYTES = 1 << 31
_DIGEST_BYTES = 32
_HEADER_BYTES = 8 + _DIGEST_BYTES
_VARIABLE = re.compile(
    rb'^(?:\xef\xbb\xbf)?[ \t]*+(@(?!llvm\.|__em_)(?:[-\w.$]++|"[^"\n]*+"))\s*+=\s*+'
    rb"((?:(?!constant|global|external|addrspace)\w++(?:\(\w++\))?+\s++)*+)(constant|global)\s++",
    re.MULTILINE,
)
_PRINTED_VARIABLE = re.compile(rb'^(@(?:[-\w.$]++|"[^"\n]*+")) = (?:external )?+(.*)', re.MULTILINE)
_NEXT_ENTITY = re.compile(rb"\n(?:@|define |declare |attributes |!)")
_TYPE_DEFINITION = re.compile(rb'^(%(?:[-\w.$]+|"[^"\n]*")) = type (.*)', re.MULTILINE)
_TYPE_NAME = re.compile(rb'%(?:[-\w.$]+|"[^"\n]*")')
_DATA_LAYOUT = re.compile(rb'target\s+datalayout\s*=\s*"([^"]+)"')
_CLAUSES = re.compile(rb'(?:[^\n\r;"]|"[^"\n]*")*+')
_SCRIPT_SECTION = b'section "em_asm"'
_POSSIBLE_LAYOUTS = ("e-p:32:32-f64:32:64-f80:32", "e-p:64:64-i64:64-i128:128-f80:128")
"""The least and the most aligned of the layouts that a file without one can get from the other inputs."""


class LargeConstants:
    def __init__(self) -> None:
        self._data_by_digest: dict[bytes, bytes] = {}

    def extract(self, text: bytes) -> bytes:
        """Return IR `text` with a placeholder for each large initializer. Line numbers do not change."""
        min_size = _get_min_text_bytes(len(text))
        chunks: list[bytes] = []
        copied = position = 0
        resolver = None
        while len(text) >= min_size and (variable := _VARIABLE.search(text, position)):
            next_entity = _NEXT_ENTITY.search(text, variable.end())
            position = next_entity.start() if next_entity else len(text)
            if position - variable.end() < min_size:
                continue
            try:
                resolver = resolver or _TypeResolver(text)
                type_end = find_type_end(text, variable.end())
                type, layout = resolver.resolve(text[variable.end() : type_end])
                data, end = encode_initializer(text, type_end, type, layout)
            except ValueError, OverflowError, Error:
                continue  # The parser handles the definition, or reports its error.
            clauses = _CLAUSES.match(text, end)
            is_large = end - variable.end() >= min_size and len(data) >= _HEADER_BYTES
            if clauses and is_large and _SCRIPT_SECTION not in clauses[0]:
                alignment = _format_missing_alignment(clauses[0], type, layout)
                line_breaks = b"\n" * text.count(b"\n", variable.start(3), end)
                placeholder = self._make_placeholder(variable[1], variable[3], bytes(data))
                chunks += (text[copied : variable.start(3)], placeholder, alignment, clauses[0], line_breaks)
                copied = position = clauses.end()
        return b"".join([*chunks, text[copied:]])

    def extract_from_bitcode(self, bitcode: bytes, disassemble: Callable[[bytes, bool], bytes]) -> bytes:
        """Return the IR text of `bitcode`, with a placeholder for each large initializer.

        `disassemble` converts bitcode to text. Its second argument says whether initializers have been removed.
        """
        return self.extract(self._disassemble_detached(bitcode, disassemble) or disassemble(bitcode, False))

    def _disassemble_detached(self, bitcode: bytes, disassemble: Callable[[bytes, bool], bytes]) -> bytes | None:
        """Return the text of `bitcode` without having LLVM print its large initializers, or None if that fails."""
        if len(bitcode) < MIN_BITCODE_BYTES:
            return None
        try:
            initializers = BitcodeInitializers(bitcode, MIN_BITCODE_BYTES)
            min_count = _get_min_text_bytes(len(bitcode)) // _MIN_TEXT_BYTES_PER_NUMBER
            detached, value_ids = initializers.detach_initializers(min_count)
            return (
                self._insert_placeholders(disassemble(detached, True), initializers, value_ids) if value_ids else None
            )
        except ValueError, OverflowError, RecursionError, struct.error, Error:
            return None  # LLVM prints every initializer instead, or reports that the file is damaged.

    def _insert_placeholders(
        self, text: bytes, initializers: BitcodeInitializers, value_ids: dict[bytes, int]
    ) -> bytes:
        """Define the variables of `text` that `value_ids` names, which LLVM has printed without initializers."""
        resolver = _TypeResolver(text)
        pending = {name.decode("utf-8", "surrogateescape"): value_id for name, value_id in value_ids.items()}

        def define_variable(declaration: re.Match[bytes]) -> bytes:
            value_id = pending.pop(unquote(declaration[1][1:].decode()), None)
            if value_id is None:
                return declaration[0]
            line = b"%b = %b" % declaration.groups()
            variable = _VARIABLE.match(line)
            if not variable or _SCRIPT_SECTION in line:
                raise ValueError(f"{declaration[1]!r} cannot have a placeholder")
            type_end = find_type_end(line, variable.end())
            type, layout = resolver.resolve(line[variable.end() : type_end])
            data = bytearray()
            initializers.encode_constant(value_id, type, layout, data)
            placeholder = self._make_placeholder(variable[1], variable[3], bytes(data))
            clauses = line[type_end:]
            return line[: variable.start(3)] + placeholder + _format_missing_alignment(clauses, type, layout) + clauses

        text = _PRINTED_VARIABLE.sub(define_variable, text)
        if pending:
            raise ValueError(f"LLVM did not print the variables {list(pending)}")
        return text

    def _make_placeholder(self, name: bytes, keyword: bytes, data: bytes) -> bytes:
        digest = hashlib.sha256(data).hexdigest()[:_DIGEST_BYTES].encode()
        self._data_by_digest[digest] = data
        tag, padding = b"[%d x i8]" % _DIGEST_BYTES, b"[%d x i8]" % (len(data) - _HEADER_BYTES)
        fields = b'i64 ptrtoint (ptr %b to i64), %b c"%b", %b zeroinitializer' % (name, tag, digest, padding)
        return b"externally_initialized %b <{ i64, %b, %b }> <{ %b }>" % (keyword, tag, padding, fields)

    def restore(self, module: Module) -> None:
        """Replace each placeholder in the linked `module` with its bytes."""
        for symbol in module.globals.values():
            match symbol:
                case Variable(initializer=Aggregate(elements=[_, Bytes(data=digest), _])):
                    if "externally_initialized" in symbol.qualifiers and digest in self._data_by_digest:
                        data = self._data_by_digest[digest]
                        symbol.content = types.array(types.I8, len(data))
                        symbol.initializer = Bytes(symbol.content, data)
        self._data_by_digest.clear()


def _get_min_text_bytes(file_size: int) -> int:
    """Return the length of the shortest initializer to extract from a file of `file_size` bytes."""
    return _MIN_TEXT_BYTES_IN_LARGE_FILE if file_size > _LARGE_FILE_BYTES else MIN_TEXT_BYTES


def _format_missing_alignment(clauses: bytes, type: Type, layout: DataLayout) -> bytes:
    """Return an `align` clause for a variable of `type` unless `clauses` has one, since a placeholder is packed."""
    return b"" if b"align" in clauses else b", align %d" % max(16, layout.get_alignment(type))


class _TypeResolver:
    """Parses types in the context of one file's named types and data layout."""

    def __init__(self, text: bytes) -> None:
        self._definitions = dict(_TYPE_DEFINITION.findall(text))
        declared_layout = _DATA_LAYOUT.search(text)
        self._layouts = [
            DataLayout(layout) for layout in ([declared_layout[1].decode()] if declared_layout else _POSSIBLE_LAYOUTS)
        ]
        self.resolve = cache(self._resolve_type)

    def _resolve_type(self, type_text: bytes) -> tuple[Type, DataLayout]:
        lines = {b"": b"@variable = external global " + type_text}
        names = _TYPE_NAME.findall(type_text)
        for name in names:
            if name not in lines and name in self._definitions:
                lines[name] = name + b" = type " + self._definitions[name]
                names += _TYPE_NAME.findall(self._definitions[name])
        source = b"\n".join(reversed(lines.values())).decode("utf-8", "surrogateescape")
        variable = parse_module(source, "").globals["variable"]
        assert isinstance(variable, Variable)
        type, layout = variable.content, self._layouts[0]
        if layout.get_size(type) >= _MAX_VARIABLE_BYTES or not self._has_one_layout(type):
            raise ValueError("the type is too large, or its layout depends on the other inputs")
        return type, layout

    def _has_one_layout(self, type: Type) -> bool:
        indices = range(type.count if type.kind == "struct" else 0)
        shapes = {
            (layout.get_size(type), *(layout.get_offset(type, index) for index in indices)) for layout in self._layouts
        }
        return len(shapes) == 1 and all(map(self._has_one_layout, set(type.parts)))
