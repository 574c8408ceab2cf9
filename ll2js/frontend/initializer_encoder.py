"""Encode the text of an initializer as its bytes in memory, without an object for each element."""

import math
import re
import struct
from functools import lru_cache
from itertools import compress

from ll2js.ir.layout import DataLayout
from ll2js.ir.types import DOUBLE, FLOAT, I8, Type
from ll2js.parse.floats import parse_float_bits
from ll2js.parse.tokens import decode_escapes

_CHUNK_BYTES = 1 << 18
_SPACE = rb"(?:\s++|;[^\n]*+)*+"
_WHITESPACE = re.compile(_SPACE)
_SCALAR = re.compile(_SPACE + rb"(\w++)\s++([-+.\w]++)" + _SPACE)
_TYPE_NAME = re.compile(rb'%(?:[-\w.$]++|"[^"]*+")')
_BRACKET = re.compile(rb'"[^"]*+"|[][{}<>]')
_ZERO_OR_UNDEF = re.compile(rb"zeroinitializer|undef|poison")
_STRING_CHUNK = re.compile(rb'(?:[^\\"]{1,64}+|\\\\|\\[0-9a-fA-F]{2}){1,65536}+')
_KEYWORD_VALUES = {b"true": 1, b"false": 0, b"zeroinitializer": 0, b"undef": 0, b"poison": 0, b"null": 0}
_LITERALS = {
    "int": rb"-?[0-9]{1,19}+",
    "float": rb"(?:0x[0-9a-fA-F]{16}|-?[0-9]++\.[0-9]*+(?:[eE][-+]?[0-9]++)?+)",
}
STRUCT_CODES = {8: "B", 16: "H", 32: "I", 64: "Q"}


def encode_initializer(text: bytes, start: int, type: Type, layout: DataLayout) -> tuple[bytearray, int]:
    """Return the bytes under `layout` of the constant of `type` at `text[start:]`, and its end offset in `text`.

    Raises `ValueError` if the constant is malformed, or contains a non-numeric value, such as an address.
    """
    encoder = _Encoder(text, start, layout)
    encoder.encode_aggregate(type)
    return encoder.output, encoder.position


def find_type_end(text: bytes, start: int) -> int:
    """Return the end offset of the array, vector or struct type at `text[start:]`."""
    if name := _TYPE_NAME.match(text, start):
        return name.end()
    depth = 0
    for bracket in _BRACKET.finditer(text, start) if text[start : start + 1] in b"[{<" else ():
        depth += (bracket[0] in b"[{<") - (bracket[0] in b"]}>")
        if not depth:
            return bracket.end()
    raise ValueError(f"no aggregate type at offset {start}")


class _Encoder:
    def __init__(self, text: bytes, position: int, layout: DataLayout) -> None:
        self.text, self.position, self.layout = text, position, layout
        self.output = bytearray()
        self._type_texts: dict[Type, bytes] = {}

    def encode_aggregate(self, type: Type) -> None:
        start = len(self.output)
        self._skip_whitespace()
        if keyword := _ZERO_OR_UNDEF.match(self.text, self.position):
            self.position = keyword.end()
        elif type.kind == "array" and type.element is I8 and self.text.startswith(b'c"', self.position):
            self._encode_string(type.count)
        elif type.kind == "array":
            self._expect_token(b"[")
            index = self._encode_chunks(type.element, type.count - 1) if type.count > 16 else 0
            for remaining in range(type.count - index - 1, -1, -1):
                self._encode_element(type.element)
                self._expect_token(b"," if remaining else b"")
            self._expect_token(b"]")
        elif type.kind == "struct":
            self._expect_token(b"<{" if type.packed else b"{")
            for index, field in enumerate(type.parts):
                self._expect_token(b"," if index else b"")
                self.output += bytes(start + self.layout.get_offset(type, index) - len(self.output))
                self._encode_element(field)
            self._expect_token(b"}>" if type.packed else b"}")
        else:
            raise ValueError(f"cannot encode a constant of type {type}")
        self.output += bytes(start + self.layout.get_size(type) - len(self.output))

    def _encode_element(self, type: Type) -> None:
        if type.kind in ("array", "struct", "vector"):
            self._skip_whitespace()
            type_text = self._type_texts.get(type)
            if not type_text or not self.text.startswith(type_text + b" ", self.position):
                type_text = self._type_texts[type] = self.text[self.position : find_type_end(self.text, self.position)]
            self.position += len(type_text)
            self.encode_aggregate(type)
            return
        scalar = _SCALAR.match(self.text, self.position)
        if not scalar or scalar[1].decode() != type.name:
            raise ValueError(f"no {type} at offset {self.position}")
        self.position = scalar.end()
        self.output += _parse_scalar(type, scalar[2]).to_bytes(self.layout.get_size(type), "little")

    def _encode_chunks(self, type: Type, max_count: int) -> int:
        """Encode up to `max_count` scalar elements, each with its comma, in chunks. Returns the count."""
        if type.kind not in _LITERALS or type.bits not in STRUCT_CODES or self.layout.get_size(type) * 8 != type.bits:
            return 0
        count, pattern = 0, _compile_element_run_pattern(type)
        while count < max_count:
            if run := pattern.match(self.text, self.position, self.position + _CHUNK_BYTES):
                literals = run[0].replace(b",", b" ").split()[1::2]
                self.position = run.end()
                self.output += _pack_literals(type, literals)
                count += len(literals)
            else:
                self._encode_element(type)
                self._expect_token(b",")
                count += 1
        if count > max_count:
            raise ValueError(f"more than {max_count + 1} elements before offset {self.position}")
        return count

    def _encode_string(self, size: int) -> None:
        end = len(self.output) + size
        self.position += 2
        while chunk := _STRING_CHUNK.match(self.text, self.position):
            self.position = chunk.end()
            self.output += decode_escapes(chunk[0])
        if len(self.output) != end:
            raise ValueError(f"the string before offset {self.position} does not have {size} bytes")
        self._expect_token(b'"')

    def _skip_whitespace(self) -> None:
        if whitespace := _WHITESPACE.match(self.text, self.position):
            self.position = whitespace.end()

    def _expect_token(self, token: bytes) -> None:
        if not self.text.startswith(token, self.position):
            self._skip_whitespace()
            if not self.text.startswith(token, self.position):
                raise ValueError(f"no {token!r} at offset {self.position}")
        self.position += len(token)


@lru_cache
def _compile_element_run_pattern(type: Type) -> re.Pattern[bytes]:
    literal = rb"0x[HR][0-9a-fA-F]{4}" if type.kind == "float" and type.bits == 16 else _LITERALS[type.kind]
    return re.compile(rb"(?:\s*+%b\s++%b\s*+,)++" % (type.name.encode(), literal))


def _pack_literals(type: Type, literals: list[bytes]) -> bytes:
    if type is FLOAT or type is DOUBLE:
        return _pack_floats(type, literals)
    if type.kind == "int":
        mask = (1 << type.bits) - 1
        values = [value & mask for value in map(int, literals)]
    else:
        values = [_parse_scalar(type, literal) for literal in literals]
    return struct.pack(f"<{len(values)}{STRUCT_CODES[type.bits]}", *values)


def _pack_floats(type: Type, literals: list[bytes]) -> bytes:
    size, code = type.bits // 8, "f" if type is FLOAT else "d"
    numbers = [
        struct.unpack(">d", int(literal, 16).to_bytes(8))[0] if literal.startswith(b"0x") else float(literal)
        for literal in literals
    ]
    packed = bytearray(struct.pack(f"<{len(numbers)}{code}", *numbers))
    # A hardware conversion can change the payload of a NaN.
    for index in compress(range(len(numbers)), map(math.isnan, numbers)):
        packed[index * size : (index + 1) * size] = _parse_scalar(type, literals[index]).to_bytes(size, "little")
    return bytes(packed)


@lru_cache(maxsize=1 << 16)
def _parse_scalar(type: Type, literal: bytes) -> int:
    if literal in _KEYWORD_VALUES:
        return _KEYWORD_VALUES[literal]
    if type.kind == "int":
        return int(literal) & ((1 << type.bits) - 1)
    if type is FLOAT and literal.startswith(b"0x") and len(literal) == 18:
        (number,) = struct.unpack(">d", int(literal, 16).to_bytes(8))
        if not math.isnan(number):
            return int.from_bytes(struct.pack("<f", number), "little")
    bits = parse_float_bits(type, literal.decode()) if type.kind == "float" else None
    if bits is None:
        raise ValueError(f"{literal!r} is not a number of type {type}")
    return bits
