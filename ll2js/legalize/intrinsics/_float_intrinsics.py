"""Floating-point intrinsics as exact sequences of instructions, or as calls to the C library.

llvm.trunc(%x)   =>   %x < 0 ? ceil(%x) : floor(%x)
llvm.sin(%x)     =>   call @sin(%x)
"""

from functools import partial

from ll2js.ir.builder import Builder
from ll2js.ir.float_formats import bitcast_to_integer, get_float_format
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import DOUBLE, FLOAT, FP128, HALF, I1, I32, X86_FP80, Type
from ll2js.ir.values import Const, Value, const
from ll2js.legalize.intrinsics._integer_intrinsics import Lowering, make_primitive_lowerings
from ll2js.transform.emitters import emit_intrinsic


def _call_libm_with_outputs(
    name: str, builder: Builder, type: Type, *args: Value, outputs: tuple[Type, ...] = ()
) -> list[Value]:
    """Call libm's function `name` for `type`, then load the `outputs` that it wrote through pointers."""
    libm_type = FLOAT if type.bits == 16 else type
    is_x86 = builder.module.triple.startswith(("x86_64", "i386", "i486", "i586", "i686"))
    suffix = {FLOAT: "f", DOUBLE: "", X86_FP80 if is_x86 else FP128: "l"}.get(libm_type)
    if suffix is None:
        raise builder.function.make_error("unsupported", f"the C library has no {name} for {type} on this target")
    slots = [builder.alloca(libm_type if output is type else output) for output in outputs]
    operands = [builder.cast(Op.FPEXT, arg, libm_type) if arg.type is type else arg for arg in args]
    results = [builder.call_named(name + suffix, libm_type, *operands, *slots)]
    results += [builder.load(slot.element_type, slot) for slot in slots]
    return [builder.cast(Op.FPTRUNC, result, type) if result.type is libm_type else result for result in results]


def _call_libm(name: str, builder: Builder, type: Type, *args: Value) -> Value:
    return _call_libm_with_outputs(name, builder, type, *args)[0]


def _lower_fma(builder: Builder, type: Type, *args: Value) -> Value:
    if type is not HALF:
        return _call_libm("fma", builder, type, *args)
    exact = _lower_fmuladd(builder, DOUBLE, *(builder.cast(Op.FPEXT, arg, DOUBLE) for arg in args))
    return builder.cast(Op.FPTRUNC, exact, type)


def _lower_fmuladd(builder: Builder, type: Type, left: Value, right: Value, addend: Value) -> Value:
    return builder.emit_binary(Op.FADD, builder.emit_binary(Op.FMUL, left, right), addend)


def _lower_ldexp(builder: Builder, type: Type, operand: Value, exponent: Value) -> Value:
    if exponent.type.bits > 32:
        for predicate, limit in ((Op.SGT, const(exponent.type, 1 << 30)), (Op.SLT, const(exponent.type, -1 << 30))):
            exponent = builder.select(builder.icmp(predicate, exponent, limit), limit, exponent)
    return _call_libm("ldexp", builder, type, operand, builder.resize(exponent, I32, signed=True))


def _lower_frexp(builder: Builder, type: Type, operand: Value) -> tuple[Value, Value]:
    fraction, exponent = _call_libm_with_outputs("frexp", builder, operand.type, operand, outputs=(I32,))
    return fraction, builder.resize(exponent, type.member(1), signed=True)


def _lower_modf(builder: Builder, type: Type, operand: Value) -> tuple[Value, ...]:
    return tuple(_call_libm_with_outputs("modf", builder, operand.type, operand, outputs=(operand.type,)))


def _lower_sincos(builder: Builder, type: Type, operand: Value) -> tuple[Value, Value]:
    return _call_libm("sin", builder, operand.type, operand), _call_libm("cos", builder, operand.type, operand)


def _lower_powi(builder: Builder, type: Type, operand: Value, exponent: Value) -> Value:
    """Square and multiply, in the order of compiler-rt, which decides the rounding."""
    one = get_float_format(builder, type).make_power_of_two(0)
    exponent = builder.resize(exponent, I32, signed=True)
    is_negative = builder.icmp(Op.SLT, exponent, 0)
    count = builder.select(is_negative, builder.emit_binary(Op.SUB, const(I32, 0), exponent), exponent)
    preheader, loop, exit_block = builder.block, builder.new_block("powi"), builder.new_block()
    builder.jump(loop)
    builder.block = loop
    phis = result, base, remaining = [builder.phi(start.type, [(start, preheader)]) for start in (one, operand, count)]
    product = builder.select(builder.resize(remaining, I1), builder.emit_binary(Op.FMUL, result, base), result)
    next_remaining = builder.emit_binary(Op.LSHR, remaining, 1)
    for phi, value in zip(phis, (product, builder.emit_binary(Op.FMUL, base, base), next_remaining), strict=True):
        phi.args.append(value)
        phi.incoming_blocks.append(loop)
    builder.branch(builder.icmp(Op.NE, next_remaining, 0), loop, exit_block)
    builder.block = exit_block
    return builder.select(is_negative, builder.emit_binary(Op.FDIV, one, product), product)


def _is_negative(builder: Builder, operand: Value) -> Value:
    return builder.fcmp(FloatPredicate.OLT, operand, const(operand.type, 0))


def _lower_trunc(builder: Builder, type: Type, operand: Value) -> Value:
    up, down = (emit_intrinsic(builder, base_name, type, operand) for base_name in ("ceil", "floor"))
    return builder.select(_is_negative(builder, operand), up, down)


def _lower_round(builder: Builder, type: Type, operand: Value) -> Value:
    format = get_float_format(builder, type)
    integer_part, one = _lower_trunc(builder, type, operand), format.make_power_of_two(0)
    fraction = emit_intrinsic(builder, "fabs", type, builder.emit_binary(Op.FSUB, operand, integer_part))
    step = builder.select(_is_negative(builder, operand), const(type, one.bits | format.sign), one)
    return builder.select(
        builder.fcmp(FloatPredicate.OGE, fraction, format.make_power_of_two(-1)),
        builder.emit_binary(Op.FADD, integer_part, step),
        integer_part,
    )


def _lower_roundeven(builder: Builder, type: Type, operand: Value) -> Value:
    """Adding the first power of two that has no fraction bits rounds the fraction away."""
    format = get_float_format(builder, type)
    threshold, magnitude = (
        format.make_power_of_two(format.precision - 1),
        emit_intrinsic(builder, "fabs", type, operand),
    )
    rounded = builder.emit_binary(Op.FSUB, builder.emit_binary(Op.FADD, magnitude, threshold), threshold)
    signed = builder.select(_is_negative(builder, operand), builder.emit(Op.FNEG, type, rounded), rounded)
    needs_rounding = builder.emit_binary(
        Op.AND,
        builder.fcmp(FloatPredicate.OLT, magnitude, threshold),
        builder.fcmp(FloatPredicate.OGT, magnitude, const(type, 0)),
    )
    return builder.select(needs_rounding, signed, operand)


def _round_to_integer(rounding: Lowering, builder: Builder, type: Type, operand: Value) -> Value:
    rounded = rounding(builder, operand.type, operand)
    assert isinstance(rounded, Value)
    return builder.emit(Op.FPTOSI, type, rounded)


def _lower_copysign(builder: Builder, type: Type, operand: Value, sign_source: Value) -> Value:
    sign = 1 << type.bits - 1
    magnitude = builder.emit_binary(Op.AND, bitcast_to_integer(builder, operand), sign - 1)
    return builder.cast(
        Op.BITCAST,
        builder.emit_binary(
            Op.OR, magnitude, builder.emit_binary(Op.AND, bitcast_to_integer(builder, sign_source), sign)
        ),
        type,
    )


def _lower_min_max(
    order: FloatPredicate, propagates_nan: bool, builder: Builder, type: Type, left: Value, right: Value
) -> Value:
    """The minimum or maximum, with -0 below +0. The nested selects are evaluated only if `left` equals `right`."""
    nan_operand = left if propagates_nan else right
    selects_left = builder.emit_binary(
        Op.OR, builder.fcmp(order, left, right), builder.fcmp(FloatPredicate.UNO, nan_operand, nan_operand)
    )
    if type in (FLOAT, DOUBLE):
        reciprocal = builder.emit_binary(Op.FDIV, get_float_format(builder, type).make_power_of_two(0), left)
        has_sign = builder.fcmp(order, reciprocal, const(type, 0))
    else:
        has_sign = builder.icmp(Op.SLT if order == FloatPredicate.OLT else Op.SGE, bitcast_to_integer(builder, left), 0)
    return builder.select(
        selects_left,
        left,
        builder.select(builder.fcmp(FloatPredicate.OEQ, left, right), builder.select(has_sign, left, right), right),
    )


def _lower_saturating_cast(signed: bool, builder: Builder, type: Type, operand: Value) -> Value:
    format, bits = get_float_format(builder, operand.type), type.bits - signed
    limit = format.make_power_of_two(bits)
    result: Value = builder.emit(Op.FPTOSI if signed else Op.FPTOUI, type, operand)
    result = builder.select(builder.fcmp(FloatPredicate.OGE, operand, limit), const(type, (1 << bits) - 1), result)
    if not signed:
        return builder.select(builder.fcmp(FloatPredicate.OGT, operand, const(operand.type, 0)), result, const(type, 0))
    too_low = builder.fcmp(FloatPredicate.OLE, operand, const(operand.type, limit.bits | format.sign))
    return builder.select(
        builder.fcmp(FloatPredicate.UNO, operand, operand),
        const(type, 0),
        builder.select(too_low, const(type, 1 << bits), result),
    )


_BY_MAGNITUDE = {
    0x3: FloatPredicate.UNO,
    0x3FC: FloatPredicate.ORD,
    0x204: FloatPredicate.OEQ,
    0x1FB: FloatPredicate.UNE,
    0x1F8: FloatPredicate.ONE,
    0x207: FloatPredicate.UEQ,
}
"""The sets of classes that one comparison of the magnitude with infinity distinguishes."""


def _lower_is_fpclass(builder: Builder, type: Type, operand: Value, mask: Const) -> Value:
    """The ten classes are ranges of the bit pattern, so neighbours in the mask are tested together."""
    format = get_float_format(builder, operand.type)
    infinity = format.make_power_of_two(format.bias + 1).bits
    if mask.bits in _BY_MAGNITUDE and operand.type.bits in (32, 64):
        magnitude = emit_intrinsic(builder, "fabs", operand.type, operand)
        return builder.fcmp(_BY_MAGNITUDE[mask.bits], magnitude, const(operand.type, infinity))
    starts = (
        0,
        1,
        1 << format.exponent_shift,
        infinity,
        infinity + 1,
        infinity | 1 << format.precision - 2,
        format.sign,
    )
    ranges: list[list[int]] = []
    for sign, classes in ((0, (6, 7, 8, 9, 0, 1)), (format.sign, (5, 4, 3, 2, 0, 1))):
        for index, bit in enumerate(classes):
            if mask.bits >> bit & 1:
                if not ranges or ranges[-1][1] != sign + starts[index]:
                    ranges.append([sign + starts[index], 0])
                ranges[-1][1] = sign + starts[index + 1]
    bits = bitcast_to_integer(builder, operand)
    result: Value = const(I1, 0)
    for start, end in ranges:
        result = builder.emit_binary(
            Op.OR, result, builder.icmp(Op.ULE, builder.emit_binary(Op.SUB, bits, start), end - start - 1)
        )
    return result


def _lower_canonicalize(builder: Builder, type: Type, operand: Value) -> Value:
    quiet = builder.emit_binary(
        Op.OR, bitcast_to_integer(builder, operand), 1 << get_float_format(builder, type).precision - 2
    )
    return builder.select(
        builder.fcmp(FloatPredicate.UNO, operand, operand), builder.cast(Op.BITCAST, quiet, type), operand
    )


def _convert_from_half(builder: Builder, type: Type, bits: Value) -> Value:
    return builder.cast(Op.FPEXT, builder.cast(Op.BITCAST, bits, HALF), type)


def _convert_to_half(builder: Builder, type: Type, operand: Value) -> Value:
    return bitcast_to_integer(builder, builder.cast(Op.FPTRUNC, operand, HALF))


_LIBM = "sin cos tan asin acos atan atan2 sinh cosh tanh pow exp exp2 exp10 log log2 log10"
LOWERINGS: dict[str, Lowering] = {
    **make_primitive_lowerings("sqrt", "fabs", "floor", "ceil"),
    **{name: partial(_call_libm, name) for name in _LIBM.split()},
    **dict.fromkeys(("rint", "nearbyint", "roundeven"), _lower_roundeven),
    **dict.fromkeys(("lrint", "llrint"), partial(_round_to_integer, _lower_roundeven)),
    **dict.fromkeys(("lround", "llround"), partial(_round_to_integer, _lower_round)),
    **{
        name + suffix: partial(_lower_min_max, order, propagates_nan)
        for name, order in (("min", FloatPredicate.OLT), ("max", FloatPredicate.OGT))
        for suffix, propagates_nan in (("num", False), ("imum", True), ("imumnum", False))
    },
    "fma": _lower_fma,
    "fmuladd": _lower_fmuladd,
    "ldexp": _lower_ldexp,
    "frexp": _lower_frexp,
    "modf": _lower_modf,
    "sincos": _lower_sincos,
    "powi": _lower_powi,
    "trunc": _lower_trunc,
    "round": _lower_round,
    "copysign": _lower_copysign,
    "fptosi.sat": partial(_lower_saturating_cast, True),
    "fptoui.sat": partial(_lower_saturating_cast, False),
    "is.fpclass": _lower_is_fpclass,
    "canonicalize": _lower_canonicalize,
    "convert.from.fp16": _convert_from_half,
    "convert.to.fp16": _convert_to_half,
}
