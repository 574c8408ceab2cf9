"""The data layout: sizes, alignments and field offsets, as the IR's own `target datalayout` gives them."""

from functools import cache

from ll2js.errors import Error
from ll2js.ir.types import DOUBLE, FLOAT, I8, I16, I32, I64, PTR, Type, integer, struct


def align_up(value: int, alignment: int) -> int:
    """The smallest multiple of `alignment` that is at least `value`."""
    return -(-value // alignment) * alignment


@cache
def _get_foreign_pointer_type(address_space: int, bits: int) -> Type:
    return Type("int", bits, f"ptr addrspace({address_space})")


class DataLayout:
    """Sizes and alignments are in bytes. An empty string gives LLVM's defaults."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.big_endian = False
        self.pointer_bits = 64
        self._pointer_alignment = 8
        self._index_bits = 64
        self._foreign_pointers: dict[int, tuple[int, int]] = {}
        """The width and alignment of a pointer, by address space other than 0."""
        self._aggregate_alignment = 1
        self.function_alignment = 1
        """What LLVM may assume of every function pointer."""
        self.max_preferred_alignment = 16
        """An upper bound on what LLVM assumes of a variable without `align`, beyond its type's alignment."""
        self._alignments = {
            "i": {1: 1, 8: 1, 16: 2, 32: 4, 64: 4},
            "f": {16: 2, 32: 4, 64: 8, 128: 16},
            "v": {64: 8, 128: 16},
        }
        self._shapes: dict[Type, tuple[int, int, tuple[int, ...]]] = {}
        try:
            for spec in text.split("-"):
                self._parse_specification(*spec.split(":"))
        except ValueError, IndexError:
            raise Error("invalid", f"malformed data layout {text!r}") from None
        if self._index_bits != self.pointer_bits:
            message = f"the data layout has {self._index_bits}-bit indices for {self.pointer_bits}-bit pointers"
            raise Error("unsupported", message)
        if self.function_alignment > 4:
            message = f"the data layout aligns function pointers to {self.function_alignment} bytes; the limit is 4"
            raise Error("unsupported", message)
        self.pointer_bytes = self.pointer_bits // 8
        self.intptr = integer(self.pointer_bits)

    def _parse_specification(self, key: str, *numbers: str) -> None:
        if key == "E":
            self.big_endian = True
        elif key in ("p", "p0"):
            self.pointer_bits = int(numbers[0])
            self._pointer_alignment = max(1, int(numbers[1]) // 8)
            self._index_bits = int(numbers[3]) if len(numbers) > 3 else self.pointer_bits
        elif key[:1] == "p" and key[1:].isdecimal():
            self._foreign_pointers[int(key[1:])] = int(numbers[0]), max(1, int(numbers[1]) // 8)
        elif key in ("a", "a0"):
            self._aggregate_alignment = max(1, int(numbers[0]) // 8)
        elif key[:2] in ("Fi", "Fn"):
            self.function_alignment = max(1, int(key[2:]) // 8)
        elif key[:1] in self._alignments:
            self._alignments[key[0]][int(key[1:])] = max(1, int(numbers[0]) // 8)
        if key[:1] in ("a", *self._alignments):
            self.max_preferred_alignment = max(self.max_preferred_alignment, int(numbers[-1]) // 8)

    def get_pointer_type(self, address_space: int) -> Type:
        """Return `ptr`, or an integer type of the right size if `address_space` has its own size or alignment."""
        shape = self._foreign_pointers.get(address_space)
        if shape is None or shape == (self.pointer_bits, self._pointer_alignment):
            return PTR
        return _get_foreign_pointer_type(address_space, shape[0])

    def find_conflict(self, other: DataLayout) -> Type | None:
        """Return a common type that `other` aligns differently. i128 is ignored: it varies between LLVM versions."""
        common_types = (I8, I16, I32, I64, FLOAT, DOUBLE, PTR, struct((I8,)))
        return next((type for type in common_types if self.get_alignment(type) != other.get_alignment(type)), None)

    def get_bits(self, type: Type) -> int:
        """The width of the scalar or vector `type`, without padding."""
        if type.kind == "vector":
            return type.count * self.get_bits(type.element)
        return self.pointer_bits if type.kind == "ptr" else type.bits

    def get_store_size(self, type: Type) -> int:
        """The number of bytes that a store of `type` writes."""
        return self.get_size(type) if type.kind in ("struct", "array") else (self.get_bits(type) + 7) // 8

    def get_size(self, type: Type) -> int:
        """The allocation size of `type`: the stride of an array of it."""
        return self._get_shape(type)[0]

    def get_alignment(self, type: Type) -> int:
        return self._get_shape(type)[1]

    def get_offset(self, type: Type, index: int) -> int:
        """The byte offset of member `index` of the struct, array or vector `type`."""
        return self._get_shape(type)[2][index] if type.kind == "struct" else index * self.get_size(type.element)

    def _get_shape(self, type: Type) -> tuple[int, int, tuple[int, ...]]:
        shape = self._shapes.get(type)
        if shape is None:
            shape = self._shapes[type] = self._compute_shape(type)
        return shape

    def _compute_shape(self, type: Type) -> tuple[int, int, tuple[int, ...]]:
        if type.kind == "array":
            return type.count * self.get_size(type.element), self.get_alignment(type.element), ()
        if type.kind == "struct":
            size, alignment, offsets = 0, 1 if type.packed else self._aggregate_alignment, []
            for field in type.parts:
                field_alignment = 1 if type.packed else self.get_alignment(field)
                offsets.append(align_up(size, field_alignment))
                size, alignment = offsets[-1] + self.get_size(field), max(alignment, field_alignment)
            return align_up(size, alignment), alignment, tuple(offsets)
        size = self.get_store_size(type)
        if type.kind == "ptr":
            alignment = self._pointer_alignment
        elif type.name.startswith("ptr "):
            alignment = next(
                shape[1] for space, shape in self._foreign_pointers.items() if type.name.endswith(f"({space})")
            )
        elif type.kind == "int":
            alignments = self._alignments["i"]
            alignment = alignments[min((bits for bits in alignments if bits >= type.bits), default=max(alignments))]
        else:
            alignments = self._alignments["v" if type.kind == "vector" else "f"]
            alignment = alignments.get(self.get_bits(type)) or 1 << max(0, size - 1).bit_length()
        return align_up(size, alignment), alignment, ()
