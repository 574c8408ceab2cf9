"""Remove the operations on bits that nothing demands, and all dead code, like LLVM's BDCE.

heap_store u8 (and (add %a, 1), 255), %p   =>   heap_store u8 (add %a, 1), %p
ashr (shl (heap_load u8 %p), 24), 24       =>   heap_load i8 %p
"""

import attrs

from ll2js.analysis.demanded_bits import compute_demanded_bits, get_demanded_operand_bits
from ll2js.ir.opcodes import SHIFTS, Op
from ll2js.ir.operands import View
from ll2js.ir.values import Const, Function, Inst, Module, Value
from ll2js.ir.word_builder import WORD_MASK, ZERO, match_sign_extension
from ll2js.options import Options
from ll2js.transform.rewrite import remove_dead_code, replace_all_uses, retain_instructions

_SIGNED_VIEWS = {8: View.I8, 16: View.I16}
_PARTIALLY_DEMANDING = SHIFTS | {Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.PHI, Op.SELECT}
"""The opcodes whose result can change in the bits that are not demanded, because their operands can."""


def run(module: Module, function: Function, options: Options) -> None:
    demanded = compute_demanded_bits(function)
    replacements: dict[Value, Value] = {}
    for inst, demanded_bits in demanded.items():
        if replacement := _simplify_inst(inst, demanded_bits, demanded):
            replacements[inst] = replacement
    if replacements:
        replace_all_uses(function, {old: new for old, new in replacements.items() if new is not old})
        for inst, demanded_bits in demanded.items():
            if inst.op in _PARTIALLY_DEMANDING:
                inst.possibly_set_bits |= demanded_bits ^ WORD_MASK
                if inst.flags and get_demanded_operand_bits(inst, 0, demanded_bits) != WORD_MASK:
                    inst.flags = ()
        remove_dead_code(function)
    else:
        retain_instructions(function, demanded)


def _simplify_inst(inst: Inst, demanded_bits: int, demanded: dict[Inst, int]) -> Value | None:
    """A simpler value that equals `inst` in its `demanded_bits`, or `inst` itself if it was changed in place."""
    op = inst.op
    if not demanded_bits & inst.possibly_set_bits:
        return None if op.has_side_effects else ZERO
    if op is Op.AND or op is Op.OR or op is Op.XOR:
        left, right = inst.args
        if op is Op.AND:
            return left if type(right) is Const and not demanded_bits & ~right.bits else None
        if type(right) is not Const and not demanded_bits & left.possibly_set_bits:
            return right
        return None if demanded_bits & right.possibly_set_bits else left
    if op is Op.LSHR and type(count := inst.args[1]) is Const and demanded_bits << count.bits <= WORD_MASK:
        inst.op = Op.ASHR  # Its result needs no check for a number above 2^31.
        return inst
    if op is Op.ASHR and (extension := match_sign_extension(inst)):
        source, width = extension
        if not demanded_bits >> width:
            return source
        is_load = type(source) is Inst and source.op is Op.HEAP_LOAD and 8 * source.view.size == width
        if is_load and type(source) is Inst and not demanded[source] >> width:
            source.view, source.possibly_set_bits = _SIGNED_VIEWS[width], WORD_MASK
            source.metadata = source.metadata and attrs.evolve(source.metadata, value_ranges=())
            return source
    return None
