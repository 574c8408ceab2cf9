"""In a program that reads the floating-point exception flags, call `fenv.c` to compute them after each operation.

    %q = fdiv float %a, %b   =>   %q = fdiv float %a, %b
                                  call @__ll2js_check_double(DIVIDE, fpext %a, fpext %b, fpext %q, FLT_MIN)

Whether a result is exact does not depend on the type that holds it, so the operands of a narrow type are extended.
"""

from ll2js.analysis.queries import get_intrinsic
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.symbol_names import Intrinsic, Namespace
from ll2js.ir.types import BFLOAT, DOUBLE, FLOAT, HALF, I32, VOID, Type, integer
from ll2js.ir.values import Function, Inst, Module, Value, const, float_const
from ll2js.options import Options
from ll2js.transform.emitters import append_instruction
from ll2js.transform.rewrite import expand_instructions

_CHECK_DOUBLE, _CHECK_LONG_DOUBLE = "__ll2js_check_double", "__ll2js_check_long_double"
_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE, _SQUARE_ROOT, _CONVERT, _TRUNCATE = range(7)
"""As in `fenv.c`."""
_ARITHMETIC = {Op.FADD: _ADD, Op.FSUB: _SUBTRACT, Op.FMUL: _MULTIPLY, Op.FDIV: _DIVIDE}
_CHECKED_OPS = frozenset((*_ARITHMETIC, Op.FPTRUNC, Op.FPTOSI, Op.FPTOUI, Op.SITOFP, Op.UITOFP))
_SMALLEST_NORMAL = {HALF: 2.0**-14, BFLOAT: 2.0**-126, FLOAT: 2.0**-126, DOUBLE: 2.0**-1022}


def run(module: Module, function: Function, options: Options) -> None:
    # Internal functions are exempt: the checks themselves, and support routines that divide integers as doubles.
    if _CHECK_DOUBLE in module.globals and function.namespace is not Namespace.INTERNAL:
        expand_instructions(module, function, _can_raise, _insert_check)


def _can_raise(inst: Inst) -> bool:
    return inst.op in _CHECKED_OPS or get_intrinsic(inst) is Intrinsic.SQRT


def _insert_check(builder: Builder, inst: Inst) -> None:
    append_instruction(builder, inst)
    zero = float_const(DOUBLE, 0)
    if inst.op in _ARITHMETIC:
        _call_check(builder, _ARITHMETIC[inst.op], inst.args[0], inst.args[1], inst)
    elif inst.op is Op.CALL:
        _call_check(builder, _SQUARE_ROOT, inst.args[1], zero, inst)
    elif inst.op is Op.FPTRUNC:
        _call_check(builder, _CONVERT, inst.args[0], zero, inst)
    elif inst.op in (Op.FPTOSI, Op.FPTOUI):
        is_signed = inst.op is Op.FPTOSI
        limit = 2.0 ** min(inst.type.bits - is_signed, 1023)
        _call_check(
            builder, _TRUNCATE, inst.args[0], float_const(DOUBLE, limit), float_const(DOUBLE, -limit * is_signed)
        )
    else:
        _check_integer_conversion(builder, inst)


def _check_integer_conversion(builder: Builder, inst: Inst) -> None:
    """Convert the result back, to a type in which rounding up cannot overflow, and report 2 or 1 as rounded to 1."""
    wide = integer(2 * inst.args[0].type.bits)
    original = builder.resize(inst.args[0], wide, signed=inst.op is Op.SITOFP)
    is_inexact = builder.icmp(Op.NE, builder.emit(Op.FPTOSI, wide, inst), original)
    one = float_const(DOUBLE, 1)
    _call_check(builder, _CONVERT, builder.select(is_inexact, float_const(DOUBLE, 2), one), one, one)


def _call_check(builder: Builder, operation: int, left: Value, right: Value, result: Value) -> None:
    type = left.type if left.type.bits > DOUBLE.bits else DOUBLE
    name = _CHECK_DOUBLE if type is DOUBLE else _CHECK_LONG_DOUBLE
    check = builder.module.globals[name]
    assert isinstance(check, Function)
    if check.params[1].type.bits != type.bits:
        raise builder.function.make_error("unsupported", f"fetestexcept cannot report operations on {type.name}")
    operands = (left, right, result, _get_smallest_normal(result.type))
    extended = [value if value.type is type else builder.emit(Op.FPEXT, type, value) for value in operands]
    builder.call_named(name, VOID, const(I32, operation), *extended)


def _get_smallest_normal(type: Type) -> Value:
    if type in _SMALLEST_NORMAL:
        return float_const(DOUBLE, _SMALLEST_NORMAL[type])
    # The exponent field is 1. Only x86_fp80 stores the leading bit, at index 63.
    return const(type, 1 << 112 if type.bits == 128 else 3 << 63)
