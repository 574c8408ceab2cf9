"""`Rule`, which lowers an intrinsic from a function on lanes, and the families of rules that architectures share."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from itertools import batched, chain
from typing import Any

import attrs

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, VOID, Type, array, integer
from ll2js.ir.values import Aggregate, Value, Zero, const
from ll2js.legalize.intrinsics._simd.lanes import Float, Integer, get_limits, select_lane
from ll2js.legalize.intrinsics._vector_intrinsics import build_aggregate, extract_lanes

type Lane = Any
"""An `Integer` or a `Float`. A rule may also return an `int`."""
type Operation = Callable[..., Lane]
"""From one lane of each operand to one lane of the result."""
type Computation = Callable[..., Iterable[Lane]]
"""From all lanes of each operand to those of the result."""
type Conversion = Callable[[Lane, Type], Value]

_OVERLOAD_SUFFIXES = re.compile(r"(\.(v\d+)?(i\d+|f\d+|p0\w*))*$")


def strip_overloads(name: str) -> str:
    """The intrinsic `name` without the suffixes of its overloaded types."""
    return _OVERLOAD_SUFFIXES.sub("", name)


class Operand(list[Lane]):
    """The lanes of `value` in the function of `builder`, with a sign if `is_signed`. A scalar has one lane, and
    a pointer none.
    """

    def __init__(self, builder: Builder, value: Value, is_signed: bool) -> None:
        self.value = value
        scalars: list[Value]
        if value.type.kind == "ptr":
            scalars = []
        elif value.type.kind != "vector":
            scalars = [value]
        elif isinstance(value, Aggregate):
            scalars = value.elements
        elif isinstance(value, Zero):
            scalars = [const(value.type.element, 0)] * value.type.count
        else:
            scalars = extract_lanes(builder, value)
        super().__init__(
            Float(builder, scalar) if scalar.type.kind == "float" else Integer.read_value(builder, scalar, is_signed)
            for scalar in scalars
        )


def wrap_lane(lane: Lane, type: Type) -> Value:
    """Keep the low bits of an integer `lane`, as a bit pattern if `type` is a float. Round a float `lane`."""
    if isinstance(lane, Float):
        return lane.convert_to_float(type).value
    value: Value = lane.builder.cast(Op.BITCAST, lane.emit_as_type(integer(type.bits)), type)
    return value


def _saturate_lane(is_signed: bool, lane: Lane, type: Type) -> Value:
    if isinstance(lane, Float):
        return lane.convert_saturating(type, is_signed)
    return wrap_lane(lane.clamp_to_range(*get_limits(type.bits, is_signed)), type)


SATURATE: dict[str, Conversion] = {"s": partial(_saturate_lane, True), "u": partial(_saturate_lane, False)}
"""By the result's signedness, the conversions to the nearest integer of a type. A float is truncated."""


def convert_to_float(lane: Lane, type: Type) -> Value:
    """Round the number `lane` to the float `type`."""
    value: Value = lane.convert_to_float(type).value
    return value


@attrs.frozen
class Rule:
    """A lowering. Lanes of the result that `compute` does not give are zero."""

    compute: Computation
    signs: str = "s"
    """`s` or `u` for each integer operand, signed or unsigned. The last letter also applies to those after it."""
    convert: Conversion = wrap_lane

    def __call__(self, builder: Builder, type: Type, *args: Value) -> Value:
        signs = self.signs.ljust(len(args), self.signs[-1])
        lanes = list(
            self.compute(*(Operand(builder, arg, sign == "s") for arg, sign in zip(args, signs, strict=False)))
        )
        member_types = [type.member(index) for index in range(type.count)] or [type]
        lanes += [0] * (len(member_types) - len(lanes))
        values = [
            const(member_type, lane) if isinstance(lane, int) else self.convert(lane, member_type)
            for lane, member_type in zip(lanes, member_types, strict=False)
        ]
        return build_aggregate(builder, type, values) if type.parts else values[0]


def map_lanes(operation: Operation) -> Computation:
    """Apply `operation` to corresponding lanes. A scalar operand serves every lane."""

    def compute_lanes(*operands: Sequence[Lane]) -> list[Lane]:
        indices = range(max(map(len, operands)))
        return [operation(*(lanes[index % len(lanes)] for lanes in operands)) for index in indices]

    return compute_lanes


def map_pairs(operation: Operation) -> Computation:
    """Apply `operation` to adjacent lanes of the concatenated operands."""
    return lambda *operands: [operation(*pair) for pair in batched(chain(*operands), 2, strict=True)]


def reduce_lanes(operation: Operation) -> Computation:
    """Reduce one operand by `operation`, as a balanced tree over adjacent lanes."""

    def reduce_pairs(lanes: Iterable[Lane]) -> Iterable[Lane]:
        lanes = list(lanes)
        return lanes if len(lanes) == 1 else reduce_pairs(map_pairs(operation)(lanes))

    return reduce_pairs


def concatenate_lanes(*operands: Sequence[Lane]) -> list[Lane]:
    """The lanes of all `operands`, in order."""
    return list(chain(*operands))


def sum_groups(size: int, operation: Operation = operator.mul) -> Computation:
    """Apply `operation` to corresponding lanes, and add each `size` adjacent results. By default, dot products."""
    return lambda *operands: [sum(group) for group in batched(map_lanes(operation)(*operands), size, strict=True)]


def join_bits(lanes: Iterable[Integer], bits: int) -> Integer:
    """The integer whose fields of `bits` bits are the unsigned `lanes`, from the lowest."""
    return reduce(operator.or_, (lane << index * bits for index, lane in enumerate(lanes)))


def is_negative(lane: Lane) -> Integer:
    """The sign bit of the signed integer or float `lane`."""
    result: Integer = (lane.get_bits() if isinstance(lane, Float) else lane) < 0
    return result


def get_minimum(left: Lane, right: Lane) -> Lane:
    """`left` if it is less than `right`, and otherwise `right`."""
    return select_lane(left < right, left, right)


def get_maximum(left: Lane, right: Lane) -> Lane:
    """`left` if it is greater than `right`, and otherwise `right`."""
    return select_lane(left > right, left, right)


def shift_right_rounding(lane: Integer, distance: Integer | int) -> Integer:
    """Divide `lane` by 2^`distance`, with ties upwards."""
    distance = lane.coerce_operand(distance)
    return select_lane(distance < 1, lane, (lane >> distance - 1) + 1 >> 1)


def make_generic(base_name: str) -> Operation:
    """The operation of the generic intrinsic `base_name`."""
    return lambda lane, *others: lane.apply_intrinsic(base_name, *others)


def look_up(tables: Sequence[Operand], indices: Sequence[Integer], defaults: Sequence[Lane] = ()) -> list[Lane]:
    """The lane of the concatenated `tables` at each of `indices`.

    An index that is too large gives the lane of `defaults`, or 0. Unless all are constants, the table is in memory.
    """
    lanes, builder = concatenate_lanes(*tables), indices[0].builder
    defaults = defaults or [0] * len(indices)
    if all(index.low == index.high for index in indices):
        return [
            lanes[index.low] if index.low < len(lanes) else default
            for index, default in zip(indices, defaults, strict=True)
        ]
    element, capacity = lanes[0].value.type, 1 << (len(lanes) - 1).bit_length()
    slot = builder.alloca(array(element, capacity), 16)
    for position, table in enumerate(tables):
        builder.store(table.value, builder.emit_offset(slot, position * builder.layout.get_size(table.value.type)), 8)
    results = []
    for index, default in zip(indices, defaults, strict=True):
        offset = (index if index.high < capacity else index & capacity - 1) * (element.bits // 8)
        (lane,) = Operand(builder, builder.load(element, builder.emit_offset(slot, offset.emit_as_type(I32))), False)
        results.append(select_lane(index < len(lanes), lane, default))
    return results


def call_routine(name: str, result_bits: int, *args: Integer) -> Integer:
    """The unsigned result, of `result_bits` bits, of the support routine `name` for `args`, as they are typed."""
    builder = args[0].builder
    result = builder.call_named(f"__ll2js_{name}", integer(result_bits), *(arg.value for arg in args))
    return Integer.read_value(builder, result, False)


def call_vector_routine(name: str, *args: Operand | Integer | int) -> Operand:
    """The result of the support routine `name`, which modifies the first of `args` in place.

    A vector is passed by address, and any other argument as an `int`. The first of `args` is a vector.
    """
    first = args[0]
    assert isinstance(first, Operand)
    builder = first[0].builder
    values: list[Value] = []
    for arg in args:
        if isinstance(arg, Operand):
            values.append(builder.alloca(arg.value.type))
            builder.store(arg.value, values[-1])
        else:
            values.append(const(I32, arg) if isinstance(arg, int) else arg.emit_as_type(I32))
    builder.call_named(f"__ll2js_{name}", VOID, *values)
    return Operand(builder, builder.load(first.value.type, values[0]), False)


def multiply_carryless(left: Integer, right: Integer) -> Integer:
    """The product of the unsigned `left` and `right` as polynomials over GF(2)."""
    if left.bits <= 16:
        return reduce(operator.xor, (left * (right & 1 << bit) for bit in range(left.bits)))
    halves = [call_routine(f"carryless_{half}", 64, left, right) for half in ("low", "high")]
    return join_bits(halves, 64)


def make_crc32(name: str, bits: int) -> Rule:
    """The rule that updates a CRC with the low `bits` bits of a scalar, by the support routine `name`."""

    def update_crc(crc: Integer, data: Integer) -> Integer:
        for shift in range(0, bits, 32):
            args = (crc, data >> shift, data.coerce_operand(min(bits, 32)))
            crc = call_routine(name, 32, *(arg.reinterpret_bits(32, False) for arg in args))
        return crc

    return Rule(map_lanes(update_crc), "u")


AVERAGE = Rule(map_lanes(lambda left, right: left + right + 1 >> 1), "u")
SIGN_MASK = Rule(lambda lanes: [join_bits(map(is_negative, lanes), 1)])
MULTIPLY_ADD_PAIRS = Rule(sum_groups(2))
