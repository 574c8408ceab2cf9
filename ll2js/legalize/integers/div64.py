"""Divide integers of 33 to 64 bits: by a power of two inline, otherwise in a support routine.

%q = sdiv i64 %a, 8    =>   %q = ashr (add %a, (lshr (ashr %a, 63), 61)), 3
%q = udiv i64 %a, %b   =>   %q = call @__ll2js_udiv64(%a, %b)
"""

from ll2js.errors import InternalCompilerError
from ll2js.ir.builder import Builder
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import DIVISIONS, QUOTIENTS, SIGNED_OPCODES, Op
from ll2js.ir.types import I64
from ll2js.ir.values import Const, Function, Inst, Module, Value
from ll2js.options import Options
from ll2js.transform import rewrite


def run(module: Module, function: Function, options: Options) -> None:
    rewrite.expand_instructions(
        module, function, lambda inst: inst.op in DIVISIONS and inst.type.bits > 32, _lower_instruction
    )


def _lower_instruction(builder: Builder, inst: Inst) -> Value:
    (dividend, divisor), is_signed, width = inst.args, inst.op in SIGNED_OPCODES, inst.type.bits
    if width > 64:
        raise InternalCompilerError(f"div64 cannot handle {inst.op} {inst.type}, in {builder.function.name}")
    if isinstance(divisor, Const) and divisor.signed > 1:
        shift_count = (divisor.bits & -divisor.bits).bit_length() - 1
        shift_op = Op.ASHR if is_signed else Op.LSHR
        if Flag.EXACT in inst.flags:
            return builder.emit_binary(
                Op.MUL,
                builder.emit_binary(shift_op, dividend, shift_count),
                pow(divisor.bits >> shift_count, -1, 1 << width),
            )
        if divisor.bits.bit_count() == 1:
            rounded = (
                builder.emit_binary(
                    Op.ADD,
                    dividend,
                    builder.emit_binary(
                        Op.LSHR, builder.emit_binary(Op.ASHR, dividend, width - 1), width - shift_count
                    ),
                )
                if is_signed
                else dividend
            )
            if inst.op in QUOTIENTS:
                return builder.emit_binary(shift_op, rounded, shift_count)
            return builder.emit_binary(Op.SUB, dividend, builder.emit_binary(Op.AND, rounded, -divisor.bits))
    operands = (builder.resize(value, I64, is_signed) for value in inst.args)
    return builder.resize(builder.call_named(f"__ll2js_{inst.op}64", I64, *operands), inst.type)
