"""Read large initializers straight from bitcode, so that LLVM does not have to print them.

LLVM holds an array of numbers as raw bytes, but allocates a `Constant` for each distinct element when it prints it,
and llvmlite can neither read those bytes nor remove an initializer. So the elements are decoded here, and the
variable's `initid` field is overwritten with a zero of the same length. LLVM then prints the variable with all its
attributes but no initializer. The constant itself stays in the file for any other user, and no offset changes.
"""

import struct
from array import array
from collections.abc import Iterator
from itertools import islice

from ll2js.frontend.bitstream import (
    DEFINE_ABBREV,
    END_BLOCK,
    ENTER_SUBBLOCK,
    VBR6,
    Abbreviation,
    BitstreamReader,
    Block,
    Record,
)
from ll2js.frontend.initializer_encoder import STRUCT_CODES
from ll2js.ir.layout import DataLayout
from ll2js.ir.types import Type

_WRAPPER_MAGIC = b"\xde\xc0\x17\x0b"
# Block IDs and record codes, named as in LLVM's LLVMBitCodes.h.
_BLOCKINFO_BLOCK, _MODULE_BLOCK, _CONSTANTS_BLOCK, _STRTAB_BLOCK = 0, 8, 11, 23
_SETBID = _SETTYPE = 1
_GLOBALVAR, _FUNCTION, _ALIAS_OLD, _ALIAS, _IFUNC = 7, 8, 9, 14, 15
_NULL, _UNDEF, _INTEGER, _FLOAT, _AGGREGATE, _STRING, _CSTRING, _DATA, _POISON = 2, 3, 4, 6, 7, 8, 9, 22, 26
_INITID_INDEX = 4
"""A `GLOBALVAR` record starts with the offset and size of its name, its type, its flags and `initid`."""


class BitcodeInitializers:
    """The module-level constants of one bitcode file. Methods raise `ValueError` for input that they cannot decode."""

    def __init__(self, bitcode: bytes, min_block_bytes: int) -> None:
        """Index `bitcode`, unless its constants block is shorter than `min_block_bytes`."""
        start = int.from_bytes(bitcode[8:12], "little") if bitcode.startswith(_WRAPPER_MAGIC) else 0
        self._reader = BitstreamReader(bitcode, 8 * (start + 4))
        blocks = {block.id: block for block in self._iterate_top_level_blocks()}
        if _MODULE_BLOCK not in blocks or _STRTAB_BLOCK not in blocks:
            raise ValueError("the bitcode has no module, or no string table as before LLVM 5")
        abbreviations: list[Abbreviation] = []
        constant_blocks: list[Block] = []
        symbols: list[Record] = []
        for _, entry in self._reader.iterate_entries(blocks[_MODULE_BLOCK]):
            if isinstance(entry, Record):
                if entry.code in (_GLOBALVAR, _FUNCTION, _ALIAS_OLD, _ALIAS, _IFUNC):
                    symbols.append(entry)
            elif entry.id == _BLOCKINFO_BLOCK:
                abbreviations = self._read_constant_abbreviations(entry)
            elif entry.id == _CONSTANTS_BLOCK:
                constant_blocks.append(entry._replace(abbreviations=abbreviations))
        (self._block,) = constant_blocks
        if self._block.end - self._block.start < 8 * min_block_bytes:
            raise ValueError(f"the constants block has fewer than {min_block_bytes} bytes")
        # Value IDs number the global symbols first, then the constants.
        self._first_constant_id = len(symbols)
        self._variables = [record for record in symbols if record.code == _GLOBALVAR]
        records = self._iterate_records(self._block)
        self._positions = array("Q", (position for position, record in records if record.code != _SETTYPE))
        ((_, string_table),) = self._iterate_records(blocks[_STRTAB_BLOCK])
        self._string_table = bytes(self._reader.decode_fields(string_table))
        self._aggregate_counts: dict[int, int | None] = {}

    def detach_initializers(self, min_count: int) -> tuple[bytes, dict[bytes, int]]:
        """Remove each initializer that holds no address and has at least `min_count` numbers.

        Returns the new bitcode, and the value ID of each removed initializer by the name of its variable.
        """
        bitcode = bytearray(self._reader.data)
        value_ids = {}
        for record in self._variables:
            offset, size, _, _, initid = islice(self._reader.decode_fields(record), _INITID_INDEX + 1)
            if size and initid and (self._count_numbers(initid - 1) or 0) >= min_count:
                self._clear_initid(bitcode, record)
                value_ids[self._string_table[offset : offset + size]] = initid - 1
        return bytes(bitcode), value_ids

    def encode_constant(self, value_id: int, type: Type, layout: DataLayout, output: bytearray) -> None:
        """Append to `output` the bytes in memory of the constant `value_id`, which has `type`, under `layout`."""
        record = self._read_constant(value_id)
        start, size = len(output), layout.get_size(type)
        if record.code == _AGGREGATE and type.kind in ("array", "struct") and record.field_count == type.count:
            for index, element_id in enumerate(self._reader.decode_fields(record)):
                output += bytes(start + layout.get_offset(type, index) - len(output))
                element_type = type.element if type.kind == "array" else type.parts[index]
                self.encode_constant(element_id, element_type, layout, output)
        elif record.code in (_DATA, _STRING, _CSTRING) and _is_dense_array(type, layout):
            if record.field_count + (record.code == _CSTRING) != type.count:
                raise ValueError(f"constant {value_id} does not have {type.count} elements")
            for chunk in self._reader.decode_chunks(record):
                output += struct.pack(f"<{len(chunk)}{STRUCT_CODES[type.element.bits]}", *chunk)
        elif (record.code, type.kind) in ((_INTEGER, "int"), (_FLOAT, "float")) and type.bits <= 64:
            (value,) = self._reader.decode_fields(record)
            if record.code == _INTEGER:
                # The sign is in the lowest bit, and a negative zero stands for the minimum of i64.
                value = (-(value >> 1) or 1 << 63) if value & 1 else value >> 1
            output += (value & ((1 << type.bits) - 1)).to_bytes(size, "little")
        elif record.code not in (_NULL, _UNDEF, _POISON):
            raise ValueError(f"cannot encode a constant with record code {record.code} as {type}")
        output += bytes(start + size - len(output))

    def _iterate_top_level_blocks(self) -> Iterator[Block]:
        reader = self._reader
        while reader.position + 64 <= 8 * len(reader.data) and reader.read_fixed(2) == ENTER_SUBBLOCK:
            block = reader.read_block_header()
            yield block
            reader.position = block.end

    def _iterate_records(self, block: Block) -> Iterator[tuple[int, Record]]:
        for position, entry in self._reader.iterate_entries(block):
            if isinstance(entry, Record):
                yield position, entry

    def _read_constant_abbreviations(self, blockinfo: Block) -> list[Abbreviation]:
        """Return the abbreviations that `blockinfo` defines for every constants block."""
        reader, abbreviations, block_id = self._reader, [], None
        reader.position = blockinfo.start
        while (abbreviation_id := reader.read_fixed(blockinfo.abbreviation_width)) != END_BLOCK:
            if abbreviation_id == DEFINE_ABBREV:
                abbreviation = reader.read_abbreviation()
                if block_id == _CONSTANTS_BLOCK:
                    abbreviations.append(abbreviation)
            else:
                record = reader.read_record(blockinfo, reader.position - blockinfo.abbreviation_width)
                if record.code == _SETBID:
                    (block_id,) = reader.decode_fields(record)
        return abbreviations

    def _read_constant(self, value_id: int) -> Record:
        index = value_id - self._first_constant_id
        if not 0 <= index < len(self._positions):
            raise ValueError(f"value {value_id} is not a module-level constant")
        return self._reader.read_record(self._block, self._positions[index])

    def _count_numbers(self, value_id: int) -> int | None:
        """Count the numbers in the constant `value_id`, outside strings. Returns None if it holds anything else."""
        if value_id < self._first_constant_id:
            return None
        if value_id in self._aggregate_counts:
            return self._aggregate_counts[value_id]
        record = self._read_constant(value_id)
        if record.code in (_DATA, _INTEGER, _FLOAT):
            return record.field_count
        if record.code != _AGGREGATE:
            return 0 if record.code in (_NULL, _UNDEF, _POISON, _STRING, _CSTRING) else None
        self._aggregate_counts[value_id] = None
        total = 0
        for element_id in self._reader.decode_fields(record):
            count = self._count_numbers(element_id)
            if count is None:
                return None
            total += count
        self._aggregate_counts[value_id] = total
        return total

    def _clear_initid(self, bitcode: bytearray, record: Record) -> None:
        """Clear the value bits of the `initid` of `record`. Its continuation bits stay, so its length does too."""
        fields = [(run, index) for run in record.runs for index in range(min(run.length, _INITID_INDEX + 1))]
        run, index = fields[_INITID_INDEX]
        if run.operand != VBR6:
            raise ValueError(f"initid is encoded as {run.operand}")
        reader = BitstreamReader(self._reader.data, run.position)
        for _ in range(index):
            reader.read_scalar(VBR6)
        start = reader.position
        reader.read_scalar(VBR6)
        for position in range(start, reader.position):
            if (position - start) % 6 != 5:
                bitcode[position >> 3] &= ~(1 << (position & 7))


def _is_dense_array(type: Type, layout: DataLayout) -> bool:
    """Whether `type` is an array of 8- to 64-bit numbers with no padding between them under `layout`."""
    element = type.element if type.kind == "array" else None
    if element is None or element.kind not in ("int", "float"):
        return False
    return element.bits in STRUCT_CODES and layout.get_size(element) * 8 == element.bits
