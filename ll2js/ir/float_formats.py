"""The binary floating-point formats."""

import attrs

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import BFLOAT, DOUBLE, FLOAT, FP128, HALF, X86_FP80, Type, integer
from ll2js.ir.values import Const, Value, const


@attrs.frozen
class FloatFormat:
    type: Type
    precision: int
    """Bits of significand, counting the leading one."""
    exponent_bits: int

    @property
    def exponent_shift(self) -> int:
        return self.type.bits - 1 - self.exponent_bits

    @property
    def bias(self) -> int:
        return (1 << self.exponent_bits - 1) - 1

    @property
    def sign(self) -> int:
        return 1 << self.type.bits - 1

    @property
    def code(self) -> int:
        """The encoding of the format as an argument of `softfloat.c`."""
        return self.precision | self.exponent_bits << 8

    def make_power_of_two(self, exponent: int) -> Const:
        """The normal number 2^`exponent`, or infinity if `exponent` is too large."""
        explicit_integer_bit = 1 << 63 if self.type is X86_FP80 else 0
        return const(
            self.type, (min(exponent, self.bias + 1) + self.bias) << self.exponent_shift | explicit_integer_bit
        )


FORMATS = {
    format.type: format
    for format in (
        FloatFormat(HALF, 11, 5),
        FloatFormat(BFLOAT, 8, 8),
        FloatFormat(FLOAT, 24, 8),
        FloatFormat(DOUBLE, 53, 11),
        FloatFormat(X86_FP80, 64, 15),
        FloatFormat(FP128, 113, 15),
    )
}


def get_float_format(builder: Builder, type: Type) -> FloatFormat:
    """The format of `type`. An unsupported type is an error in the function of `builder`."""
    if type not in FORMATS:
        hint = "compile for x86-64, AArch64 or wasm32"
        raise builder.function.make_error("unsupported", f"the type {type} is not supported", hint=hint)
    return FORMATS[type]


def bitcast_to_integer(builder: Builder, value: Value) -> Value:
    """The bit pattern of the float `value`, as an integer of the same width."""
    if isinstance(value, Const):
        return const(integer(value.type.bits), value.bits)
    return builder.cast(Op.BITCAST, value, integer(value.type.bits))
