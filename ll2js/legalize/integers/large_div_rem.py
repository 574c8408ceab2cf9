"""Divide integers of more than 64 bits in `wide_divide.c`, which works on unsigned words in memory.

    %q = sdiv i128 %a, %b   =>   store |%a| and |%b|, call @__ll2js_divide_words, load %q, give it its sign

Products of more than 256 bits, whose code would grow with the square of the width, also call a routine.
"""

from functools import partial

from ll2js.ir.builder import Builder
from ll2js.ir.layout import align_up
from ll2js.ir.opcodes import DIVISIONS, QUOTIENTS, SIGNED_OPCODES, Op
from ll2js.ir.types import I32, VOID, integer
from ll2js.ir.values import Const, Function, Inst, Module, Value, const
from ll2js.options import Options
from ll2js.transform.entry_block import ScratchSlots
from ll2js.transform.rewrite import expand_instructions


def run(module: Module, function: Function, options: Options) -> None:
    if any(_should_lower(inst) for block in function.blocks for inst in block.insts if inst.type.bits > 64):
        expand_instructions(module, function, _should_lower, partial(_lower_instruction, ScratchSlots()))


def _should_lower(inst: Inst) -> bool:
    return inst.type.bits > 256 if inst.op is Op.MUL else inst.op in DIVISIONS and inst.type.bits > 64


def _lower_instruction(scratch: ScratchSlots, builder: Builder, inst: Inst) -> Value:
    if inst.op is Op.MUL:
        return _call_word_routine(scratch, builder, "__ll2js_multiply_words", inst.args[0], inst.args[1], 2)
    is_signed, is_quotient = inst.op in SIGNED_OPCODES, inst.op in QUOTIENTS
    left, right = inst.args
    if not is_signed and isinstance(right, Const) and right.bits.bit_count() == 1:
        if is_quotient:
            return builder.emit_binary(Op.LSHR, left, right.bits.bit_length() - 1)
        return builder.emit_binary(Op.AND, left, right.bits - 1)
    signs = [builder.emit_binary(Op.ASHR, value, inst.type.bits - 1) for value in inst.args if is_signed]
    if is_signed:
        left, right = _negate_if(builder, left, signs[0]), _negate_if(builder, right, signs[1])
    result = _call_word_routine(scratch, builder, "__ll2js_divide_words", left, right, 2 if is_quotient else 0)
    if not is_signed:
        return result
    return _negate_if(builder, result, builder.emit_binary(Op.XOR, signs[0], signs[1]) if is_quotient else signs[0])


def _negate_if(builder: Builder, value: Value, mask: Value) -> Value:
    return builder.emit_binary(Op.SUB, builder.emit_binary(Op.XOR, value, mask), mask)


def _call_word_routine(
    scratch: ScratchSlots, builder: Builder, routine: str, left: Value, right: Value, result_index: int
) -> Value:
    """Call `routine` on three word arrays, the first two holding `left` and `right`, and load one as the result."""
    padded = integer(align_up(left.type.bits, 32))
    slots = [scratch.get_slot(builder, index, padded.bits // 8) for index in range(3)]
    builder.store(builder.resize(left, padded), slots[0], 8)
    builder.store(builder.resize(right, padded), slots[1], 8)
    builder.call_named(routine, VOID, *slots, const(I32, padded.bits // 32))
    return builder.resize(builder.load(padded, slots[result_index], 8), left.type)
