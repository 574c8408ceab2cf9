"""Loads and stores of any size and alignment, as `heap_load` and `heap_store`.

A view can access only multiples of its element size. An access with less alignment is split into smaller
ones, except that a word is loaded from the two aligned words that contain it:

    load i32, ptr %p, align 1   =>   HEAP32[p >> 2] >>> (p << 3) | HEAP32[p + 3 >> 2] << -(p << 3)
"""

from collections.abc import Iterator

from ll2js.analysis.alignment import MAX_ALIGNMENT, get_constant_alignment
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import VIEW_OF_TYPE, View
from ll2js.ir.values import Const, Inst, Value
from ll2js.ir.word_builder import ZERO, WordBuilder
from ll2js.legalize.integers import _float_conversions
from ll2js.legalize.integers._annotations import copy_value_ranges
from ll2js.legalize.integers._word_arithmetic import Words
from ll2js.transform.access_properties import copy_access_properties

_ALIGNMENT_FLAGS = (Flag.MAY_BE_MISALIGNED, Flag.LIKELY_MISALIGNED)
_VIEWS = {1: View.U8, 2: View.U16, 4: View.I32}


def _get_alignment(inst: Inst, address: Value) -> int:
    """The proven alignment of `address`, by `legalize.memory.mark_misaligned` or by its known bits."""
    return max(inst.align, get_constant_alignment(address.possibly_set_bits))


def _has_check(inst: Inst, address: Value) -> bool:
    return Flag.MAY_BE_MISALIGNED in inst.flags and type(address) is not Const


def _get_assumed_alignment(inst: Inst, address: Value) -> int:
    """The alignment of `address` on the path where its check, if it has one, has passed."""
    return MAX_ALIGNMENT if _has_check(inst, address) else _get_alignment(inst, address)


def _annotate_access(access: Inst, source: Inst, address: Value) -> Inst:
    """Annotate `access`, a part of `source` at `address`, with a check if needed and the properties of `source`."""
    if _has_check(source, address) and _get_alignment(source, address) < access.view.size:
        access.flags = tuple(flag for flag in source.flags if flag in _ALIGNMENT_FLAGS)
    return copy_access_properties(source, access)


def _split_access(size: int, align: int) -> Iterator[tuple[int, int]]:
    """The offset and size of each heap access that covers `size` bytes with alignment `align`."""
    offset = 0
    while offset < size:
        part_size = next(part_size for part_size in (4, 2, 1) if part_size <= align and offset + part_size <= size)
        yield offset, part_size
        offset += part_size


def _load_word(builder: WordBuilder, inst: Inst, address: Value, start: int, size: int, align: int) -> Value:
    if size == 4 and align == 1 and type(address) is not Const:
        amount = builder.fold_binary(Op.SHL, address, 3)
        first, last = (
            builder.heap_load(View.I32, builder.fold_binary(Op.ADD, address, start + offset)) for offset in (0, 3)
        )
        if Flag.VOLATILE in inst.flags:
            # No TBAA tag, since these words include bytes of neighbouring objects.
            first.flags = last.flags = (Flag.VOLATILE,)
        return builder.fold_binary(
            Op.OR,
            builder.fold_binary(Op.LSHR, first, amount),
            builder.fold_binary(Op.SHL, last, builder.fold_binary(Op.SUB, ZERO, amount)),
        )
    value: Value = ZERO
    for offset, part_size in _split_access(size, align):
        part = _annotate_access(
            builder.heap_load(_VIEWS[part_size], builder.fold_binary(Op.ADD, address, start + offset)), inst, address
        )
        if inst.type.kind == "int" and inst.type.bits == 8 * part_size:
            copy_value_ranges(inst, part)
        value = builder.fold_binary(Op.OR, value, builder.fold_binary(Op.SHL, part, 8 * offset))
    return value


def emit_load(builder: WordBuilder, inst: Inst, address: Value, size: int) -> Words:
    """The words of the load `inst`, which reads `size` bytes at `address`."""
    align, result = _get_assumed_alignment(inst, address), inst.type
    if result.kind == "float" and align >= size:
        return [_annotate_access(builder.heap_load(VIEW_OF_TYPE[result], address), inst, address)]
    words = [_load_word(builder, inst, address, start, min(4, size - start), align) for start in range(0, size, 4)]
    return [_float_conversions.bitcast_from_words(builder, words, result)] if result.kind == "float" else words


def emit_store(builder: WordBuilder, inst: Inst, words: Words, address: Value, size: int) -> None:
    """Emit the store `inst`, which writes `size` bytes of `words` at `address`."""
    align, stored_type = _get_assumed_alignment(inst, address), words[0].type
    if stored_type.kind == "float":
        if align >= size:
            _annotate_access(builder.heap_store(VIEW_OF_TYPE[stored_type], words[0], address), inst, address)
            return
        words = _float_conversions.bitcast_to_words(builder, words[0])
    for start, value in zip(range(0, size, 4), words, strict=True):
        for offset, part_size in _split_access(min(4, size - start), align):
            _annotate_access(
                builder.heap_store(
                    _VIEWS[part_size],
                    builder.fold_binary(Op.ASHR, value, 8 * offset),
                    builder.fold_binary(Op.ADD, address, start + offset),
                ),
                inst,
                address,
            )
