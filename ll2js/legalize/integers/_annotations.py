"""Carry wrap flags and value ranges to the word operations that correspond exactly to the original instruction.

Word form has no poison and no `freeze`. A wrap flag there means that the program does not depend on which word the
operation gives when the claim is false. All of its uses must still see the same word.
"""

from ll2js.ir.flags import Flags
from ll2js.ir.metadata import InstMetadata
from ll2js.ir.opcodes import COMMUTATIVE, Op
from ll2js.ir.values import Inst, Value
from ll2js.ir.word_builder import WordBuilder


class FlagPreservingBuilder(WordBuilder):
    """An instruction keeps a flag only if every request that it satisfies, through CSE too, has that flag."""

    def __init__(self) -> None:
        super().__init__()
        self._flagged_operation: tuple[Op, Value, Value] | None = None
        self._flags: Flags = ()

    def fold_with_flags(self, op: Op, left: Value, right: Value, flags: Flags) -> Value:
        """Fold `op` on `left` and `right`. The result gets `flags` only if folding leaves that operation unchanged."""
        self._flagged_operation, self._flags = (op, left, right), flags
        result = self.fold_binary(op, left, right)
        self._flags = ()
        return result

    def emit_cse(self, op: Op, left: Value, right: Value, possibly_set_bits: int) -> Value:
        inst_count, flags = len(self.insts), self._flags
        result = WordBuilder.emit_cse(self, op, left, right, possibly_set_bits)
        if type(result) is not Inst or not (flags or result.flags):
            return result
        operation = self._flagged_operation
        if operation != (op, left, right) and not (op in COMMUTATIVE and operation == (op, right, left)):
            flags = ()
        is_new = len(self.insts) > inst_count
        result.flags = flags if is_new else tuple(flag for flag in result.flags if flag in flags)
        return result


def copy_value_ranges(source: Inst, word: Inst) -> None:
    """Give `word`, which holds the zero-extended result of `source`, the `!range` of `source`."""
    if not (source.metadata and source.metadata.value_ranges):
        return
    ranges: list[tuple[int, int]] = []
    for start, end in source.metadata.value_ranges:
        if end < start and source.type.bits < 32:
            # The interval wraps around at the narrow width, where a word does not.
            ranges += [(start, 1 << source.type.bits), *([(0, end)] if end else [])]
        else:
            ranges.append((start, end))
    word.metadata = InstMetadata(tbaa=word.metadata.tbaa if word.metadata else None, value_ranges=tuple(ranges))
