"""Integer intrinsics as plain instructions, at any width.

{ %r, %o } = llvm.uadd.with.overflow(%a, %b)   =>   %r = add %a, %b
                                                    %o = icmp ult %r, %a
"""

from collections.abc import Callable
from functools import partial

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import DOUBLE, I1, I32, Type, integer
from ll2js.ir.values import Const, Value, const, float_const
from ll2js.transform.emitters import emit_intrinsic

Lowering = Callable[..., Value | tuple[Value, ...] | None]
"""Takes a builder, the result's type and the arguments. A struct result is a tuple."""


def _lower_min_max(predicate: Op, builder: Builder, type: Type, left: Value, right: Value) -> Value:
    return builder.select(builder.icmp(predicate, left, right), left, right)


def _lower_abs(builder: Builder, type: Type, left: Value, *_: Value) -> Value:
    return builder.select(builder.icmp(Op.SLT, left, 0), builder.emit_binary(Op.SUB, const(type, 0), left), left)


def _lower_three_way_compare(signed: bool, builder: Builder, type: Type, left: Value, right: Value) -> Value:
    orders = (Op.SGT, Op.SLT) if signed else (Op.UGT, Op.ULT)
    greater, less = (builder.resize(builder.icmp(order, left, right), type) for order in orders)
    return builder.emit_binary(Op.SUB, greater, less)


def _lower_with_overflow(
    op: Op, signed: bool, builder: Builder, type: Type, left: Value, right: Value
) -> tuple[Value, Value]:
    result = builder.emit_binary(op, left, right)
    if op is Op.MUL:
        return result, _emit_multiply_overflow(builder, signed, left, right, result)
    if not signed:
        return result, builder.icmp(Op.ULT, result, left) if op is Op.ADD else builder.icmp(Op.ULT, left, right)
    if isinstance(right, Const):
        return result, builder.icmp(Op.SLT if (right.signed >= 0) == (op is Op.ADD) else Op.SGT, result, left)
    other = builder.emit_binary(Op.XOR, result if op is Op.ADD else left, right)
    return result, builder.icmp(
        Op.SLT, builder.emit_binary(Op.AND, builder.emit_binary(Op.XOR, result, left), other), 0
    )


def _emit_multiply_overflow(builder: Builder, signed: bool, left: Value, right: Value, result: Value) -> Value:
    bits = left.type.bits
    if not signed and isinstance(right, Const) and right.bits:
        return builder.icmp(Op.UGT, left, ((1 << bits) - 1) // right.bits)
    if 16 < bits <= 64:
        # The true product and the wrapped one differ by a multiple of 2^bits, which rounding cannot hide.
        left_double, right_double, wrapped = (
            builder.emit(Op.SITOFP if signed else Op.UITOFP, DOUBLE, value) for value in (left, right, result)
        )
        error = builder.emit_binary(Op.FSUB, builder.emit_binary(Op.FMUL, left_double, right_double), wrapped)
        magnitude = emit_intrinsic(builder, "fabs", DOUBLE, error) if signed else error
        return builder.fcmp(FloatPredicate.OGT, magnitude, float_const(DOUBLE, 2.0 ** (bits - 1)))
    wide = I32 if bits <= 16 else integer(2 * bits)
    product = builder.emit_binary(Op.MUL, builder.resize(left, wide, signed), builder.resize(right, wide, signed))
    return builder.icmp(Op.NE, product, builder.resize(result, wide, signed))


def _emit_saturation_limit(builder: Builder, left: Value) -> Value:
    """The greatest or least signed number, whichever has the sign of `left`."""
    return builder.emit_binary(
        Op.XOR, builder.emit_binary(Op.ASHR, left, left.type.bits - 1), (1 << left.type.bits - 1) - 1
    )


def _lower_saturating(op: Op, signed: bool, builder: Builder, type: Type, left: Value, right: Value) -> Value:
    if op is not Op.SHL and type.bits < 31:
        # The exact result fits in a signed word, so clamping it is cheaper than detecting an overflow.
        exact: Value = builder.emit_binary(op, builder.resize(left, I32, signed), builder.resize(right, I32, signed))
        if signed or op is Op.ADD:
            exact = _lower_min_max(Op.SLT, builder, I32, exact, const(I32, (1 << type.bits - signed) - 1))
        if signed or op is Op.SUB:
            exact = _lower_min_max(Op.SGT, builder, I32, exact, const(I32, -signed << type.bits - 1))
        return builder.resize(exact, type)
    if op is Op.SHL:
        result: Value = builder.emit_binary(op, left, right)
        overflows: Value = builder.icmp(Op.NE, builder.emit_binary(Op.ASHR if signed else Op.LSHR, result, right), left)
    else:
        result, overflows = _lower_with_overflow(op, signed, builder, type, left, right)
    return builder.select(
        overflows, _emit_saturation_limit(builder, left) if signed else const(type, -(op is not Op.SUB)), result
    )


def _lower_fixed_point(op: Op, signed: bool, is_saturating: bool, builder: Builder, type: Type, *args: Value) -> Value:
    wide = integer(2 * type.bits + 1)
    left, right = (builder.resize(value, wide, signed) for value in args[:2])
    scale = builder.resize(args[2], wide)
    result: Value
    if op is Op.MUL:
        result = builder.emit_binary(Op.ASHR, builder.emit_binary(Op.MUL, left, right), scale)
    else:
        left = builder.emit_binary(Op.SHL, left, scale)
        result = builder.emit_binary(Op.SDIV, left, right)
        inexact = builder.icmp(Op.NE, builder.emit_binary(Op.MUL, result, right), left)
        rounded_up = builder.emit_binary(
            Op.AND, inexact, builder.icmp(Op.SLT, builder.emit_binary(Op.XOR, left, right), 0)
        )
        result = builder.emit_binary(Op.SUB, result, builder.resize(rounded_up, wide))
    if is_saturating:
        result = _lower_min_max(Op.SLT, builder, wide, result, const(wide, (1 << type.bits - signed) - 1))
        result = _lower_min_max(Op.SGT, builder, wide, result, const(wide, -signed << type.bits - 1))
    return builder.resize(result, type)


def _lower_bitreverse(builder: Builder, type: Type, left: Value) -> Value:
    wide = integer(-(-type.bits // 32) * 32)
    value = emit_intrinsic(builder, "bswap", wide, builder.resize(left, wide))
    for shift, byte in ((4, b"\x0f"), (2, b"\x33"), (1, b"\x55")):
        mask = int.from_bytes(byte * (wide.bits // 8), "little")
        shifted_down = builder.emit_binary(Op.AND, builder.emit_binary(Op.LSHR, value, shift), mask)
        value = builder.emit_binary(
            Op.OR, shifted_down, builder.emit_binary(Op.SHL, builder.emit_binary(Op.AND, value, mask), shift)
        )
    return builder.resize(builder.emit_binary(Op.LSHR, value, wide.bits - type.bits), type)


def _lower_count_zeros(
    base_name: str, builder: Builder, type: Type, left: Value, zero_is_poison: Value | None = None
) -> Value:
    return emit_intrinsic(builder, base_name, type, left, zero_is_poison or const(I1, 0))


def _lower_ptrmask(builder: Builder, type: Type, address: Value, mask: Value) -> Value:
    intptr = builder.layout.intptr
    masked = builder.emit_binary(Op.AND, builder.resize(address, intptr), builder.resize(mask, intptr, signed=True))
    return builder.resize(masked, type)


def _lower_to_primitive(base_name: str, builder: Builder, type: Type, *args: Value) -> Value:
    return emit_intrinsic(builder, base_name, type, *args)


def make_primitive_lowerings(*base_names: str) -> dict[str, Lowering]:
    """Lowerings that emit each of `base_names` as the scalar primitive of the same name."""
    return {base_name: partial(_lower_to_primitive, base_name) for base_name in base_names}


_EXTREMA = {"smin": Op.SLT, "smax": Op.SGT, "umin": Op.ULT, "umax": Op.UGT}
_SIGNS = (("s", True), ("u", False))
LOWERINGS: dict[str, Lowering] = {
    **make_primitive_lowerings("ctpop", "bswap", "fshl", "fshr"),
    **{base_name: partial(_lower_count_zeros, base_name) for base_name in ("ctlz", "cttz")},
    **{name: partial(_lower_min_max, predicate) for name, predicate in _EXTREMA.items()},
    **{f"{prefix}cmp": partial(_lower_three_way_compare, signed) for prefix, signed in _SIGNS},
    **{
        f"{prefix}{op}.with.overflow": partial(_lower_with_overflow, op, signed)
        for prefix, signed in _SIGNS
        for op in (Op.ADD, Op.SUB, Op.MUL)
    },
    **{
        f"{prefix}{op}.sat": partial(_lower_saturating, op, signed)
        for prefix, signed in _SIGNS
        for op in (Op.ADD, Op.SUB, Op.SHL)
    },
    **{
        f"{prefix}{name}.fix{suffix}": partial(_lower_fixed_point, op, signed, bool(suffix))
        for prefix, signed in _SIGNS
        for name, op in (("mul", Op.MUL), ("div", Op.SDIV))
        for suffix in ("", ".sat")
    },
    "abs": _lower_abs,
    "bitreverse": _lower_bitreverse,
    "ptrmask": _lower_ptrmask,
}
