"""Lanes as numbers. Python's operators on them emit instructions, so a rule reads like an architecture manual.

Integer arithmetic is exact: it never wraps. Each `Integer` has the interval of its possible values, which chooses the
width of the instruction, folds constants, and removes the comparisons that cannot fail.

    (a + b + 1) >> 1, on unsigned bytes   =>   lshr i32 (add (add (zext %a), (zext %b)), 1), 1
"""

import operator
from collections.abc import Callable
from typing import overload

import attrs

from ll2js.ir.builder import Builder
from ll2js.ir.float_formats import bitcast_to_integer
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import FLOAT, I1, Type, integer
from ll2js.ir.values import Const, Value, const, float_const
from ll2js.legalize.intrinsics._vector_intrinsics import SCALAR_LOWERINGS


def get_limits(bits: int, is_signed: bool) -> tuple[int, int]:
    """The least and the greatest integer of `bits` bits, which has a sign if `is_signed`."""
    return (-1 << bits - 1, (1 << bits - 1) - 1) if is_signed else (0, (1 << bits) - 1)


def _get_word_type(low: int, high: int) -> Type:
    """The narrowest type of whole words that holds `low` to `high`, with a sign only if `low` is negative."""
    bits = max(~low, high).bit_length() + 1 if low < 0 else high.bit_length()
    return integer(max(32, -(-bits // 32) * 32))


def _apply_intrinsic(builder: Builder, base_name: str, type: Type, *args: Value) -> Value:
    result = SCALAR_LOWERINGS[base_name](builder, type, *args)
    assert isinstance(result, Value)
    return result


@attrs.frozen(eq=False)
class Integer:
    """An integer from `low` to `high`. `value` holds it, in two's complement if `low` is negative."""

    builder: Builder
    value: Value
    low: int
    high: int

    @staticmethod
    def read_value(builder: Builder, value: Value, is_signed: bool) -> Integer:
        """The integer `value` in the function of `builder`, read with a sign if `is_signed`."""
        if isinstance(value, Const):
            number = value.signed if is_signed else value.bits
            return Integer(builder, value, number, number)
        return Integer(builder, value, *get_limits(value.type.bits, is_signed))

    @property
    def bits(self) -> int:
        """The lane's width. Only an operand of the intrinsic has one."""
        return self.value.type.bits

    @property
    def constant(self) -> int:
        """The value of an immediate operand."""
        if self.low != self.high:
            raise self.builder.function.make_error("invalid", "an immediate operand of an intrinsic is not a constant")
        return self.low

    def emit_as_type(self, type: Type) -> Value:
        """The low bits of this integer, as a value of the integer `type`."""
        return const(type, self.low) if self.low == self.high else self.builder.resize(self.value, type, self.low < 0)

    def reinterpret_bits(self, bits: int, is_signed: bool) -> Integer:
        """The low `bits` bits, read with a sign if `is_signed`."""
        return Integer.read_value(self.builder, self.emit_as_type(integer(bits)), is_signed)

    def apply_intrinsic(self, base_name: str, *others: Integer | int, is_signed: bool = False) -> Integer:
        """The generic intrinsic `base_name` on this lane and `others`. Its result has a sign if `is_signed`."""
        type = self.value.type
        args = (self.coerce_operand(other).emit_as_type(type) for other in others)
        return Integer.read_value(
            self.builder, _apply_intrinsic(self.builder, base_name, type, self.value, *args), is_signed
        )

    def convert_to_float(self, type: Type) -> Float:
        """The nearest float of `type`."""
        return Float(self.builder, self.builder.emit(Op.SITOFP if self.low < 0 else Op.UITOFP, type, self.value))

    def coerce_operand(self, other: Integer | int) -> Integer:
        """`other` as an `Integer` in the same function."""
        if isinstance(other, Integer):
            return other
        return Integer(self.builder, const(_get_word_type(other, other), other), int(other), int(other))

    def clamp_to_range(self, low: int, high: int) -> Integer:
        """The nearest integer from `low` to `high`."""
        result = select_lane(self < low, low, select_lane(self > high, high, self))
        return attrs.evolve(result, low=min(max(self.low, low), high), high=max(min(self.high, high), low))

    def _emit_operation(self, op: Op, other: Integer, low: int, high: int, type: Type | None = None) -> Integer:
        if low == high:
            return self.coerce_operand(low)
        type = type or _get_word_type(low, high)
        return Integer(
            self.builder, self.builder.emit_binary(op, self.emit_as_type(type), other.emit_as_type(type)), low, high
        )

    def _emit_monotonic(
        self, op: Op, compute: Callable[[int, int], int], other: Integer | int, type: Type | None = None
    ) -> Integer:
        other = self.coerce_operand(other)
        if other.low == other.high == (op is Op.MUL):
            return self
        corners = [compute(left, right) for left in (self.low, self.high) for right in (other.low, other.high)]
        return self._emit_operation(op, other, min(corners), max(corners), type)

    def _emit_bitwise(self, op: Op, compute: Callable[[int, int], int], other: Integer | int) -> Integer:
        other = self.coerce_operand(other)
        if self.low == self.high and other.low == other.high:
            return self.coerce_operand(compute(self.low, other.low))
        if op is Op.AND and (masks := [operand.high for operand in (self, other) if operand.low >= 0]):
            return self._emit_operation(op, other, 0, min(masks))
        bits = max(~self.low, self.high, ~other.low, other.high).bit_length()
        return self._emit_operation(op, other, -1 << bits if min(self.low, other.low) < 0 else 0, (1 << bits) - 1)

    def _emit_comparison(self, signed_predicate: Op, unsigned_predicate: Op, other: Integer) -> Integer:
        low = min(self.low, other.low)
        type = _get_word_type(low, max(self.high, other.high))
        # A signed comparison needs no coercion in JavaScript.
        is_signed = low < 0 or max(self.high, other.high) >> type.bits - 1 == 0
        predicate = signed_predicate if is_signed else unsigned_predicate
        return Integer(
            self.builder, self.builder.icmp(predicate, self.emit_as_type(type), other.emit_as_type(type)), 0, 1
        )

    def is_equal(self, other: Integer | int) -> Integer:
        """1 if this integer is `other`, and otherwise 0."""
        other = self.coerce_operand(other)
        if self.high < other.low or other.high < self.low:
            return self.coerce_operand(0)
        return (
            self.coerce_operand(1)
            if self.low == self.high == other.low == other.high
            else self._emit_comparison(Op.EQ, Op.EQ, other)
        )

    def __lt__(self, other: Integer | int) -> Integer:
        other = self.coerce_operand(other)
        if self.high < other.low or self.low >= other.high:
            return self.coerce_operand(self.high < other.low)
        return self._emit_comparison(Op.SLT, Op.ULT, other)

    def __gt__(self, other: Integer | int) -> Integer:
        return self.coerce_operand(other) < self

    def __add__(self, other: Integer | int) -> Integer:
        return self._emit_monotonic(Op.ADD, operator.add, other)

    def __sub__(self, other: Integer | int) -> Integer:
        return self._emit_monotonic(Op.SUB, operator.sub, other)

    def __mul__(self, other: Integer | int) -> Integer:
        return self._emit_monotonic(Op.MUL, operator.mul, other)

    def __lshift__(self, distance: Integer | int) -> Integer:
        return self._emit_monotonic(Op.SHL, operator.lshift, distance)

    def __rshift__(self, distance: Integer | int) -> Integer:
        distance, type = self.coerce_operand(distance), _get_word_type(self.low, self.high)
        op = Op.ASHR if self.low < 0 else Op.LSHR
        result = self._emit_monotonic(op, operator.rshift, distance.clamp_to_range(0, type.bits - 1), type)
        return result if self.low < 0 else select_lane(distance < type.bits, result, self.coerce_operand(0))

    def __and__(self, other: Integer | int) -> Integer:
        return self._emit_bitwise(Op.AND, operator.and_, other)

    def __or__(self, other: Integer | int) -> Integer:
        return self._emit_bitwise(Op.OR, operator.or_, other)

    def __xor__(self, other: Integer | int) -> Integer:
        return self._emit_bitwise(Op.XOR, operator.xor, other)

    def __neg__(self) -> Integer:
        return self.coerce_operand(0) - self

    def __invert__(self) -> Integer:
        return self.coerce_operand(-1) - self

    def __abs__(self) -> Integer:
        result = select_lane(self < 0, -self, self)
        return attrs.evolve(result, low=max(0, self.low, -self.high), high=max(-self.low, self.high))

    __radd__, __rmul__ = __add__, __mul__


@attrs.frozen(eq=False)
class Float:
    """A floating-point lane. Each operation rounds to nearest."""

    builder: Builder
    value: Value

    @property
    def bits(self) -> int:
        """The lane's width."""
        return self.value.type.bits

    def coerce_operand(self, other: Float | float) -> Float:
        """`other` as a `Float` of the same type, which holds it exactly."""
        if isinstance(other, Float):
            return other
        if self.bits < 32:
            return Float(self.builder, float_const(FLOAT, other)).convert_to_float(self.value.type)
        return Float(self.builder, float_const(self.value.type, other))

    def apply_intrinsic(self, base_name: str, *others: Float | float) -> Float:
        """The generic intrinsic `base_name` on this lane and `others`."""
        args = (self.coerce_operand(other).value for other in others)
        return Float(self.builder, _apply_intrinsic(self.builder, base_name, self.value.type, self.value, *args))

    def compare_with(self, predicate: FloatPredicate, other: Float | float) -> Integer:
        """1 if `predicate` holds between this lane and `other`, and otherwise 0."""
        return Integer(self.builder, self.builder.fcmp(predicate, self.value, self.coerce_operand(other).value), 0, 1)

    def get_bits(self) -> Integer:
        """The bit pattern, as a signed integer."""
        return Integer.read_value(self.builder, bitcast_to_integer(self.builder, self.value), True)

    def convert_to_float(self, type: Type) -> Float:
        """The nearest float of `type`."""
        return Float(
            self.builder, self.builder.cast(Op.FPEXT if type.bits > self.bits else Op.FPTRUNC, self.value, type)
        )

    def convert_saturating(self, type: Type, is_signed: bool) -> Value:
        """Truncate to the integer `type`, which has a sign if `is_signed`. It saturates, and a NaN gives 0."""
        return _apply_intrinsic(self.builder, "fptosi.sat" if is_signed else "fptoui.sat", type, self.value)

    def _emit_operation(self, op: Op, other: Float | float) -> Float:
        return Float(self.builder, self.builder.emit_binary(op, self.value, self.coerce_operand(other).value))

    def __lt__(self, other: Float | float) -> Integer:
        return self.compare_with(FloatPredicate.OLT, other)

    def __gt__(self, other: Float | float) -> Integer:
        return self.compare_with(FloatPredicate.OGT, other)

    def __add__(self, other: Float | float) -> Float:
        return self._emit_operation(Op.FADD, other)

    def __sub__(self, other: Float | float) -> Float:
        return self._emit_operation(Op.FSUB, other)

    def __mul__(self, other: Float | float) -> Float:
        return self._emit_operation(Op.FMUL, other)

    def __rtruediv__(self, other: float) -> Float:
        return self.coerce_operand(other)._emit_operation(Op.FDIV, self)

    def __neg__(self) -> Float:
        return Float(self.builder, self.builder.emit(Op.FNEG, self.value.type, self.value))

    def __abs__(self) -> Float:
        return self.apply_intrinsic("fabs")


@overload
def select_lane(condition: Integer, if_true: Integer | int, if_false: Integer | int) -> Integer: ...
@overload
def select_lane(condition: Integer, if_true: Float, if_false: Float) -> Float: ...
def select_lane(condition: Integer, if_true: Integer | Float | int, if_false: Integer | Float | int) -> Integer | Float:
    """`if_true` if `condition` is 1, and `if_false` if it is 0."""
    builder = condition.builder
    left, right = (condition.coerce_operand(lane) if isinstance(lane, int) else lane for lane in (if_true, if_false))
    if condition.low == condition.high:
        return left if condition.low else right
    if isinstance(left, Float) or isinstance(right, Float):
        return Float(builder, builder.select(condition.emit_as_type(I1), left.value, right.value))
    low, high = min(left.low, right.low), max(left.high, right.high)
    type = _get_word_type(low, high)
    return Integer(
        builder,
        builder.select(condition.emit_as_type(I1), left.emit_as_type(type), right.emit_as_type(type)),
        low,
        high,
    )
