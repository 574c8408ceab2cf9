"""Use value ranges to remove the coercions that cannot change a result.

    %next = add %i, 1           =>   next = i + 1         if %i is below 2^31 - 1
    %less = ult %i, %n          =>   less = i < n         if neither is negative
                                     less = i < n >>> 0   if only %i is not

asm.js needs most coercions regardless, so there it skips most functions.
"""

from ll2js import abi
from ll2js.analysis.control_flow import get_control_flow
from ll2js.analysis.ranges import Interval, compute_exact_interval, compute_operand_ranges, fits_word, is_bounded_offset
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import TO_SIGNED, Op
from ll2js.ir.types import FLOAT
from ll2js.ir.values import Const, Function, Inst, Module
from ll2js.options import Options

_MAX_EXACT_FLOAT, _MAX_EXACT_DOUBLE = 1 << 24, 1 << 53
_UNSIGNED_ARITHMETIC = frozenset((Op.UDIV, Op.UREM, Op.UITOFP))


def run(module: Module, function: Function, options: Options) -> None:
    if options.target == "asmjs" and not any(map(_gains_in_asmjs, function.iterate_instructions())):
        return
    flow = get_control_flow(function)
    operand_ranges = compute_operand_ranges(function, flow)
    for inst, (left, right) in operand_ranges.items():
        op = inst.op
        if op is Op.ADD or op is Op.SUB or op is Op.MUL:
            inst.flags += _prove_flags(inst, left, right)
        elif op is Op.SHL:
            if right[0] == right[1] and fits_word((left[0] << (right[0] & 31), left[1] << (right[0] & 31))):
                inst.flags += (Flag.NO_OVERFLOW,)
        elif op is Op.LSHR:
            inst.op = Op.ASHR if left[0] >= 0 else op
        elif op in TO_SIGNED:
            if left[0] >= 0 and right[0] >= 0:
                inst.op = TO_SIGNED[op]
            elif left[0] >= 0 or right[0] >= 0:
                inst.flags += (Flag.LEFT_NON_NEGATIVE if left[0] >= 0 else Flag.RIGHT_NON_NEGATIVE,)
        elif op is Op.SITOFP or (op is Op.UITOFP and left[0] >= 0):
            inst.op = Op.SITOFP
            if inst.type is FLOAT and max(-left[0], left[1]) <= _MAX_EXACT_FLOAT:
                inst.flags += (Flag.NO_ROUNDING,)


def _gains_in_asmjs(inst: Inst) -> bool:
    """Whether a range can make `inst` cheaper in asm.js: a signed division or conversion, or `*` in place of `imul`."""
    if inst.op is Op.MUL:
        return type(factor := inst.args[1]) is Const and 1 << 10 <= abs(factor.signed) < 1 << 20
    return inst.op in _UNSIGNED_ARITHMETIC


def _prove_flags(inst: Inst, left: Interval, right: Interval) -> tuple[Flag, ...]:
    exact = compute_exact_interval(inst.op, left, right)
    if inst.op is Op.MUL:
        # A product with a negative factor may be -0, so it still needs its coercion.
        if fits_word(exact):
            return (Flag.NO_OVERFLOW,) if left[0] >= 0 and right[0] >= 0 else (Flag.EXACT_PRODUCT,)
        is_exact = exact[0] >= -_MAX_EXACT_DOUBLE and exact[1] <= _MAX_EXACT_DOUBLE
        return (Flag.EXACT_PRODUCT,) if is_exact and Flag.NSW in inst.flags else ()
    if fits_word(exact) or is_bounded_offset(inst, right):
        return (Flag.NO_OVERFLOW,)
    return (
        (Flag.NO_WRAP_INTO_HEAP,)
        if exact[0] + (1 << 32) >= abi.MAX_MEMORY + abi.NULL_GUARD or Flag.INBOUNDS in inst.flags
        else ()
    )
