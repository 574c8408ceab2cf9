"""A reader of LLVM's bitstream container: blocks, abbreviations and records.

Arrays are skipped when a record is read and decoded in chunks on demand, because one can have millions of elements.
All positions are bit offsets from the start of the file. Malformed input raises `ValueError`.
"""

import base64
import re
import string
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import repeat
from typing import NamedTuple

END_BLOCK, ENTER_SUBBLOCK, DEFINE_ABBREV, UNABBREV_RECORD = range(4)
"""The built-in abbreviation IDs."""

_CHUNK_LENGTH = 1 << 16
_MAX_VBR6_DIGITS = 13
_CHAR6_ALPHABET = f"{string.ascii_letters}{string.digits}._".encode()
_BASE64_ALPHABET = f"{string.ascii_uppercase}{string.ascii_lowercase}{string.digits}+/".encode()
_CONTINUATION_DIGITS = _BASE64_ALPHABET[32:]
_TO_BASE32 = bytes.maketrans(_BASE64_ALPHABET, b"0123456789abcdefghijklmnopqrstuv" * 2)
_REVERSED_VBR6 = re.compile(rb"[A-Za-f][^A-Za-f]*")


class Encoding(IntEnum):
    LITERAL = 0
    FIXED = 1
    VBR = 2
    ARRAY = 3
    CHAR6 = 4
    BLOB = 5


class Operand(NamedTuple):
    """One operand of an abbreviation."""

    encoding: Encoding
    value: int = 0
    """The width in bits, or the value of a literal."""


type Abbreviation = Sequence[Operand]

VBR6 = Operand(Encoding.VBR, 6)
_UNABBREVIATED = (VBR6, Operand(Encoding.ARRAY), VBR6)


class Run(NamedTuple):
    """`length` consecutive fields of a record that have the same encoding: a scalar, an array or a blob."""

    operand: Operand
    position: int
    length: int


class Record(NamedTuple):
    code: int
    runs: list[Run]

    @property
    def field_count(self) -> int:
        return sum(run.length for run in self.runs)


class Block(NamedTuple):
    id: int
    abbreviation_width: int
    start: int
    end: int
    abbreviations: list[Abbreviation]


class BitstreamReader:
    def __init__(self, data: bytes, position: int) -> None:
        self.data, self.position = data, position

    def read_fixed(self, width: int) -> int:
        """Read an unsigned integer of `width` bits."""
        start, self.position = self.position, self.position + width
        if self.position > len(self.data) * 8:
            raise ValueError(f"the bitstream ends before bit {self.position}")
        word = int.from_bytes(self.data[start >> 3 : (self.position + 7) >> 3], "little")
        return (word >> (start & 7)) & ((1 << width) - 1)

    def read_vbr(self, width: int) -> int:
        """Read a variable-length integer in digits of `width` bits, whose top bit means that another follows."""
        value, continuation_bit = 0, 1 << (width - 1)
        for shift in range(0, 64, width - 1):
            digit = self.read_fixed(width)
            value |= (digit & (continuation_bit - 1)) << shift
            if digit < continuation_bit:
                return value
        raise ValueError(f"the integer before bit {self.position} has more than 64 bits")

    def read_scalar(self, operand: Operand) -> int:
        """Read one field that is encoded as `operand`."""
        match operand.encoding:
            case Encoding.VBR:
                return self.read_vbr(operand.value)
            case Encoding.FIXED:
                return self.read_fixed(operand.value)
            case Encoding.LITERAL:
                return operand.value
            case Encoding.CHAR6:
                return _CHAR6_ALPHABET[self.read_fixed(6)]
        raise ValueError(f"{operand.encoding.name} is not a scalar encoding")

    def read_block_header(self) -> Block:
        """Read what follows `ENTER_SUBBLOCK`."""
        block_id, abbreviation_width = self.read_vbr(8), self.read_vbr(4)
        self._align_to_word()
        word_count = self.read_fixed(32)
        return Block(block_id, abbreviation_width, self.position, self.position + 32 * word_count, [])

    def read_abbreviation(self) -> Abbreviation:
        """Read what follows `DEFINE_ABBREV`."""
        operands = []
        for _ in range(self.read_vbr(5)):
            if self.read_fixed(1):
                operands.append(Operand(Encoding.LITERAL, self.read_vbr(8)))
                continue
            encoding = Encoding(self.read_fixed(3))
            has_width = encoding in (Encoding.FIXED, Encoding.VBR)
            width = self.read_vbr(5) if has_width else 0
            operands.append(Operand(Encoding.LITERAL if has_width and not width else encoding, width))
        return operands

    def iterate_entries(self, block: Block) -> Iterator[tuple[int, Record | Block]]:
        """Yield each record and sub-block of `block` with its position, and collect the block's abbreviations."""
        position = block.start
        while True:
            self.position = position
            abbreviation_id = self.read_fixed(block.abbreviation_width)
            if abbreviation_id == END_BLOCK:
                return
            if abbreviation_id == DEFINE_ABBREV:
                block.abbreviations.append(self.read_abbreviation())
                position = self.position
                continue
            entry = self.read_block_header() if abbreviation_id == ENTER_SUBBLOCK else self.read_record(block, position)
            start, position = position, entry.end if isinstance(entry, Block) else self.position
            yield start, entry

    def read_record(self, block: Block, position: int) -> Record:
        """Read the record of `block` whose abbreviation ID is at `position`."""
        self.position = position
        index = self.read_fixed(block.abbreviation_width) - UNABBREV_RECORD - 1
        if index >= len(block.abbreviations):
            raise ValueError(f"undefined abbreviation at bit {position}")
        operands = iter(block.abbreviations[index] if index >= 0 else _UNABBREVIATED)
        record = Record(self.read_scalar(next(operands, Operand(Encoding.ARRAY))), [])
        for operand in operands:
            if operand.encoding is Encoding.ARRAY:
                length = self.read_vbr(6)
                record.runs.append(Run(next(operands, operand), self.position, length))
                self._skip_run(record.runs[-1])
            elif operand.encoding is Encoding.BLOB:
                length = self.read_vbr(6)
                self._align_to_word()
                record.runs.append(Run(Operand(Encoding.FIXED, 8), self.position, length))
                self.position += 8 * length
                self._align_to_word()
            else:
                record.runs.append(Run(operand, self.position, 1))
                self.read_scalar(operand)
        if record.field_count > len(self.data) * 8:
            raise ValueError(f"the record at bit {position} has more fields than the file has bits")
        return record

    def decode_chunks(self, record: Record) -> Iterator[list[int]]:
        """Yield the values of the fields of `record`, in lists of bounded length."""
        for run in record.runs:
            reader = BitstreamReader(self.data, run.position)
            if run.operand == VBR6 and run.length > 8:
                for digits in reader._read_vbr6_digits(run.length):
                    numerals = b" ".join(_REVERSED_VBR6.findall(digits[::-1])).translate(_TO_BASE32).split()
                    yield list(map(int, reversed(numerals), repeat(32)))
            else:
                for start in range(0, run.length, _CHUNK_LENGTH):
                    yield [reader.read_scalar(run.operand) for _ in range(min(_CHUNK_LENGTH, run.length - start))]

    def decode_fields(self, record: Record) -> Iterator[int]:
        """Yield the value of each field of `record`."""
        for chunk in self.decode_chunks(record):
            yield from chunk

    def _skip_run(self, run: Run) -> None:
        if run.operand == VBR6 and run.length > 8:
            for _ in self._read_vbr6_digits(run.length):
                pass
        elif run.operand.encoding is Encoding.VBR:
            for _ in range(run.length):
                self.read_vbr(run.operand.value)
        elif run.operand.encoding is not Encoding.LITERAL:
            self.position += run.length * (6 if run.operand.encoding is Encoding.CHAR6 else run.operand.value)

    def _read_vbr6_digits(self, count: int) -> Iterator[bytes]:
        """Read `count` VBR6 integers, and yield their digits as base64 characters, in chunks of whole integers.

        Base64 splits bytes into 6-bit digits without a Python-level loop.
        """
        while count:
            digit_count = min(count * _MAX_VBR6_DIGITS, _CHUNK_LENGTH, (len(self.data) * 8 - self.position) // 6)
            start = self.position
            window = self.read_fixed(6 * digit_count).to_bytes((digit_count + 3) // 4 * 3)
            digits = base64.b64encode(window)[::-1][:digit_count].rstrip(_CONTINUATION_DIGITS)
            decoded_count = len(digits.translate(None, _CONTINUATION_DIGITS))
            if not decoded_count:
                raise ValueError(f"the array at bit {start} is truncated")
            if decoded_count > count:
                prefix = re.match(rb"(?:[^A-Za-f]*+.){%d}" % count, digits)
                assert prefix
                digits, decoded_count = prefix[0], count
            self.position = start + 6 * len(digits)
            count -= decoded_count
            yield digits

    def _align_to_word(self) -> None:
        self.position += -self.position % 32
