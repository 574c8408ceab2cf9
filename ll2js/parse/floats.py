"""Parse every notation of a floating-point constant to its exact bit pattern."""

import re
import struct
from decimal import Decimal
from fractions import Fraction

from ll2js.ir.types import DOUBLE, Type

_FRACTION_BITS = {"half": 10, "bfloat": 7, "float": 23, "double": 52, "x86_fp80": 63, "fp128": 112}
_PREFIXES = {"H": "half", "R": "bfloat", "K": "x86_fp80", "L": "fp128", "M": "ppc_fp128"}
_BITS = re.compile(r"(f?)0x([HRKLM]?)([0-9a-fA-F]{1,32})")
_DECIMAL = re.compile(r"[-+]?[0-9]{1,5000}\.[0-9]{0,20000}(?:[eE][-+]?0*[0-9]{1,4})?")
_HEXADECIMAL = re.compile(r"[-+]?0x([0-9a-fA-F]{1,40})\.?([0-9a-fA-F]{0,40})[pP]([-+]?[0-9]{1,5})")
_SPECIAL = re.compile(r"[-+]?(?:(inf)|qnan|(s?)nan\(0x([0-9a-fA-F]{1,32})\))")


def parse_float_bits(type: Type, text: str) -> int | None:
    """The bit pattern of `text` in `type`, or None if it is not a constant of that type."""
    if match := _BITS.fullmatch(text):
        return _parse_bit_pattern(type, bool(match[1]), match[2], match[3])
    if type.name not in _FRACTION_BITS:
        return None
    negative = text[0] == "-"
    if _DECIMAL.fullmatch(text):
        if type is DOUBLE:
            return int.from_bytes(struct.pack("<d", float(text)), "little")
        return _round_to_format(type, negative, abs(Fraction(Decimal(text))))
    if match := _HEXADECIMAL.fullmatch(text):
        scale = Fraction(2) ** (int(match[3]) - 4 * len(match[2]))
        return _round_to_format(type, negative, int(match[1] + match[2], 16) * scale)
    if match := _SPECIAL.fullmatch(text):
        quiet = 1 << (_FRACTION_BITS[type.name] - 1)
        payload = int(match[3] or "0", 16) % quiet
        return _pack_fields(type, negative, -1, 0 if match[1] else payload if match[2] else quiet | payload)
    return None


def _parse_bit_pattern(type: Type, is_own_format: bool, prefix: str, digits: str) -> int | None:
    bits = int(digits, 16)
    if prefix in ("L", "M"):  # These formats list the low 64 bits first.
        bits = int(digits[:16], 16) | int(digits[16:] or "0", 16) << 64
    if is_own_format or prefix or type is DOUBLE:
        return bits if _PREFIXES.get(prefix, type.name) == type.name and not bits >> type.bits else None
    if bits >> 64 or type.bits > 64:
        return None
    # Narrower types are written as the double of the same value.
    negative, fraction = bool(bits >> 63), bits % (1 << 52)
    if bits >> 52 & 0x7FF == 0x7FF:
        return _pack_fields(type, negative, -1, fraction >> (52 - _FRACTION_BITS[type.name]))
    return _round_to_format(type, negative, abs(Fraction(struct.unpack("<d", bits.to_bytes(8, "little"))[0])))


def _count_exponent_bits(type: Type) -> int:
    return 15 if type.bits == 80 else type.bits - 1 - _FRACTION_BITS[type.name]


def _pack_fields(type: Type, negative: bool, exponent: int, fraction: int) -> int:
    """An exponent of -1 is that of infinity and NaN."""
    exponent %= 1 << _count_exponent_bits(type)
    if type.bits == 80 and exponent:
        fraction |= 1 << 63
    return negative << (type.bits - 1) | exponent << (type.bits - 1 - _count_exponent_bits(type)) | fraction


def _round_to_format(type: Type, negative: bool, value: Fraction) -> int:
    if not value:
        return _pack_fields(type, negative, 0, 0)
    precision, bias = _FRACTION_BITS[type.name], (1 << (_count_exponent_bits(type) - 1)) - 1
    exponent = value.numerator.bit_length() - value.denominator.bit_length()
    exponent = max(exponent - (value < Fraction(2) ** exponent), 1 - bias)
    significand = round(value * Fraction(2) ** (precision - exponent))
    # Adding the leading bit into the exponent covers subnormals, and rounding up to the next power of two.
    biased, fraction = divmod(((exponent + bias - 1) << precision) + significand, 1 << precision)
    return _pack_fields(type, negative, -1, 0) if biased > 2 * bias else _pack_fields(type, negative, biased, fraction)
