"""Expand the instructions that move bits between lanes, on vectors that `scalarize` has split.

bitcast <4 x i16> %v to <2 x i32>   =>   %r.0 = or (zext %v.0), (shl (zext %v.1), 16)
                                         %r.1 = or (zext %v.2), (shl (zext %v.3), 16)
"""

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import Type, integer
from ll2js.ir.values import Const, Undef, Value, const


def extract_element(builder: Builder, lanes: list[Value], index: Value) -> Value:
    """The one of `lanes` at `index`, which need not be a constant."""
    if isinstance(index, Const):
        return lanes[index.bits] if index.bits < len(lanes) else Undef(lanes[0].type)
    result = lanes[0]
    for lane, value in enumerate(lanes[1 : 1 << index.type.bits], 1):
        result = builder.select(builder.icmp(Op.EQ, index, lane), value, result)
    return result


def insert_element(builder: Builder, lanes: list[Value], element: Value, index: Value) -> list[Value]:
    """`lanes` with `element` at `index`, which need not be a constant."""
    result = list(lanes)
    if not isinstance(index, Const):
        for lane, value in enumerate(lanes[: 1 << index.type.bits]):
            result[lane] = builder.select(builder.icmp(Op.EQ, index, lane), element, value)
    elif index.bits < len(lanes):
        result[index.bits] = element
    return result


def shuffle_lanes(lanes: list[Value], mask: list[Value]) -> list[Value]:
    """The one of `lanes` at each index of `mask`."""
    return [
        lanes[index.bits] if isinstance(index, Const) and index.bits < len(lanes) else Undef(lanes[0].type)
        for index in mask
    ]


def bitcast_lanes(builder: Builder, lanes: list[Value], element: Type, count: int) -> list[Value]:
    """The bits of `lanes` as `count` values of the type `element`. Each uses only the lanes that it overlaps."""
    lane_bits, element_bits = builder.layout.get_bits(lanes[0].type), builder.layout.get_bits(element)
    if lane_bits == element_bits:
        return [_bitcast_scalar(builder, lane, element) for lane in lanes]
    lanes = [_bitcast_scalar(builder, lane, integer(lane_bits)) for lane in lanes]
    result_type = integer(element_bits)
    results = []
    for start in range(0, count * element_bits, element_bits):
        constant_bits, parts = 0, []
        for index in range(start // lane_bits, (start + element_bits - 1) // lane_bits + 1):
            part, shift = lanes[index], index * lane_bits - start
            if isinstance(part, Const):
                constant_bits |= part.bits << shift if shift >= 0 else part.bits >> -shift
            elif not isinstance(part, Undef):
                part = builder.resize(builder.emit_binary(Op.LSHR, part, -shift) if shift < 0 else part, result_type)
                parts.append(builder.emit_binary(Op.SHL, part, shift) if shift > 0 else part)
        if constant_bits or not parts:
            parts.append(const(result_type, constant_bits))
        value = parts[0]
        for part in parts[1:]:
            value = builder.emit_binary(Op.OR, value, part)
        results.append(_bitcast_scalar(builder, value, element))
    return results


def _bitcast_scalar(builder: Builder, value: Value, type: Type) -> Value:
    if isinstance(value, Const):
        return const(type, value.bits)
    return Undef(type) if isinstance(value, Undef) else builder.cast(Op.BITCAST, value, type)
