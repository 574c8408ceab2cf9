"""The bits of each word-form value that can affect a side effect."""

import operator

from ll2js.analysis.dataflow import solve_dataflow
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import SHIFTS, Op
from ll2js.ir.values import Const, Function, Inst
from ll2js.ir.word_builder import SIGN_BIT, WORD_MASK

_BITWISE = frozenset((Op.AND, Op.OR, Op.XOR, Op.PHI))
_CARRYING = frozenset((Op.ADD, Op.SUB, Op.MUL))


def compute_demanded_bits(function: Function) -> dict[Inst, int]:
    """The mask of demanded bits of each live instruction of `function`. Dead instructions are absent."""
    demanded = {inst: 0 for block in function.blocks for inst in block.insts if inst.op.has_side_effects}

    def transfer(inst: Inst) -> list[tuple[Inst, int]]:
        return [
            (arg, get_demanded_operand_bits(inst, index, demanded[inst]))
            for index, arg in enumerate(inst.args)
            if type(arg) is Inst and demanded.get(arg) != WORD_MASK
        ]

    return solve_dataflow(demanded, transfer, operator.or_)


def get_demanded_operand_bits(inst: Inst, index: int, demanded_bits: int) -> int:
    """The bits of operand `index` that the `demanded_bits` of the result of `inst` depend on."""
    op = inst.op
    if op in _CARRYING:
        return (1 << demanded_bits.bit_length()) - 1
    if op in _BITWISE:
        mask = inst.args[-1]
        return demanded_bits & mask.bits if op is Op.AND and type(mask) is Const else demanded_bits
    if op in SHIFTS:
        if Flag.INBOUNDS in inst.flags:
            return WORD_MASK  # The flag says that no bit of the index is lost, which must stay true.
        count = inst.args[1]
        if index:
            return 31
        if type(count) is not Const:
            return WORD_MASK
        if op is Op.SHL:
            return demanded_bits >> count.bits
        shifted = demanded_bits << count.bits
        return shifted & WORD_MASK | (SIGN_BIT if op is Op.ASHR and shifted > WORD_MASK else 0)
    if op is Op.SELECT:
        return demanded_bits if index else WORD_MASK
    if op is Op.HEAP_STORE and index == 0:
        return (1 << 8 * inst.view.size) - 1 & WORD_MASK
    if (op is Op.HEAP_STORE or op is Op.HEAP_LOAD) and Flag.MAY_BE_MISALIGNED not in inst.flags:
        return WORD_MASK & -inst.view.size
    return WORD_MASK
