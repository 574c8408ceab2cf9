"""Flag the values that are only tested, so that their variables can hold booleans.

less = a < b | 0; ...; if (less > 0) ...   =>   less = a < b; ...; if (less) ...
"""

from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import COMPARISONS, Op
from ll2js.ir.values import Const, Function, Inst, Module, Value
from ll2js.options import Options

_FORWARDING = frozenset((Op.PHI, Op.AND, Op.OR, Op.SELECT))
"""If the result of one of these is only tested, so are its operands."""
_CANDIDATES = COMPARISONS | _FORWARDING


def run(module: Module, function: Function, options: Options) -> None:
    insts = list(function.iterate_instructions())
    candidates: dict[Value, Inst] = {
        inst: inst for inst in insts if inst.possibly_set_bits == 1 and _can_be_boolean(inst)
    }
    is_unaffected = candidates.keys().isdisjoint
    numeric = [
        arg
        for inst in insts
        if not is_unaffected(inst.args) and not (inst in candidates and inst.op in _FORWARDING)
        for arg in _get_untested_operands(inst)
    ]
    for value in numeric:
        if (inst := candidates.pop(value, None)) and inst.op in _FORWARDING:
            numeric += _get_untested_operands(inst)
    for inst in candidates.values():
        inst.flags += (Flag.CONDITION_ONLY,)


def _can_be_boolean(inst: Inst) -> bool:
    if inst.op is Op.AND:  # A mask such as `x & 1` is a number.
        return all(arg.possibly_set_bits == 1 and type(arg) is not Const for arg in inst.args)
    return inst.op in _CANDIDATES


def _get_untested_operands(inst: Inst) -> list[Value]:
    op = inst.op
    is_zero_test = (op is Op.EQ or op is Op.NE) and not inst.args[1].possibly_set_bits
    return inst.args[1:] if op is Op.BR or op is Op.SELECT or is_zero_test else inst.args
