"""Count and reorder the bits of a multi-word integer."""

from ll2js.ir.opcodes import Op
from ll2js.ir.operands import MathFunction
from ll2js.ir.types import I32
from ll2js.ir.values import Const, Value
from ll2js.ir.word_builder import WORD_MASK, ZERO, WordBuilder, word_const
from ll2js.legalize.integers._word_arithmetic import Words, shift_words


def _emit_clz32(builder: WordBuilder, value: Value) -> Value:
    if type(value) is Const:
        return word_const(32 - value.bits.bit_length())
    count = builder.emit(Op.MATH, I32, value, aux=MathFunction.CLZ32)
    count.possibly_set_bits = 63
    return count


def _emit_ctz32(builder: WordBuilder, value: Value) -> Value:
    return builder.fold_binary(
        Op.SUB,
        word_const(32),
        _emit_clz32(
            builder,
            builder.fold_binary(
                Op.AND, builder.fold_binary(Op.ADD, value, -1), builder.fold_binary(Op.XOR, value, WORD_MASK)
            ),
        ),
    )


def count_leading_zeros(builder: WordBuilder, words: Words, width: int) -> Value:
    """`llvm.ctlz` of the `width`-bit integer `words`, as one word."""
    count: Value = ZERO
    for index, value in enumerate(words):
        zero_count = builder.fold_binary(Op.ADD, _emit_clz32(builder, value), width - 32 * (index + 1))
        count = builder.select(value, zero_count, count) if index else zero_count
    return count


def count_trailing_zeros(builder: WordBuilder, words: Words, width: int) -> Value:
    """`llvm.cttz` of the `width`-bit integer `words`, as one word."""
    with_sentinel = [*words[:-1], builder.fold_binary(Op.OR, words[-1], 1 << width % 32 if width % 32 else 0)]
    count: Value | None = None
    for index, value in reversed(list(enumerate(with_sentinel))):
        zero_count = builder.fold_binary(Op.ADD, _emit_ctz32(builder, value), 32 * index)
        count = builder.select(value, zero_count, count) if count else zero_count
    assert count
    return count


def count_set_bits(builder: WordBuilder, words: Words, width: int) -> Value:
    """`llvm.ctpop` of the `width`-bit integer `words`, as one word."""
    count: Value = ZERO
    for value in words:
        pairs = builder.fold_binary(
            Op.SUB, value, builder.fold_binary(Op.AND, builder.fold_binary(Op.LSHR, value, 1), 0x55555555)
        )
        nibbles = builder.fold_binary(
            Op.ADD,
            builder.fold_binary(Op.AND, pairs, 0x33333333),
            builder.fold_binary(Op.AND, builder.fold_binary(Op.LSHR, pairs, 2), 0x33333333),
        )
        octets = builder.fold_binary(
            Op.AND, builder.fold_binary(Op.ADD, nibbles, builder.fold_binary(Op.LSHR, nibbles, 4)), 0x0F0F0F0F
        )
        count = builder.fold_binary(
            Op.ADD, count, builder.fold_binary(Op.LSHR, builder.fold_binary(Op.MUL, octets, 0x01010101), 24)
        )
    return count


def swap_bytes(builder: WordBuilder, words: Words, width: int) -> Words:
    """`llvm.bswap` of the `width`-bit integer `words`. The caller masks the result."""
    if width == 16:
        return [
            builder.fold_binary(
                Op.OR, builder.fold_binary(Op.SHL, words[0], 8), builder.fold_binary(Op.LSHR, words[0], 8)
            )
        ]
    swapped = []
    for value in reversed(words):
        upper = builder.fold_binary(
            Op.OR,
            builder.fold_binary(Op.SHL, value, 24),
            builder.fold_binary(Op.SHL, builder.fold_binary(Op.AND, value, 0xFF00), 8),
        )
        lower = builder.fold_binary(
            Op.OR,
            builder.fold_binary(Op.AND, builder.fold_binary(Op.ASHR, value, 8), 0xFF00),
            builder.fold_binary(Op.LSHR, value, 24),
        )
        swapped.append(builder.fold_binary(Op.OR, upper, lower))
    return shift_words(builder, Op.LSHR, swapped, word_const(-width % 32))
