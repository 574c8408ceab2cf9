"""Seeded operands, which cluster at the boundaries of each lane type."""

import random
import struct

OPERAND_BYTES = 64
"""The size of the largest operand, which is four NEON vectors."""
FLOAT_FORMATS = {"f16": "e", "f32": "f", "f64": "d"}
KINDS = ("integer", *FLOAT_FORMATS)
_FRACTION_BITS = {16: 10, 32: 23, 64: 52}


def generate_operands(generator: random.Random, kind: str, count: int) -> list[bytes]:
    """Return `count` operands of `kind` from `generator`, for one call. Some lanes repeat those of the first operand.

    An integer vector's type need not tell the width of its lanes, so each call has a random one.
    """
    bits = generator.choice((8, 16, 32, 64)) if kind == "integer" else int(kind[1:])
    generate_lane = _generate_integer if kind == "integer" else _generate_float
    operands: list[list[int]] = []
    call_style = generator.randrange(8)
    for _ in range(count):
        style = call_style if generator.random() < 0.6 else generator.randrange(8)
        lanes = [generate_lane(generator, bits, style) % (1 << bits) for _ in range(OPERAND_BYTES * 8 // bits)]
        if operands and generator.random() < 0.2:
            lanes = [generator.choice(pair) for pair in zip(operands[0], lanes, strict=True)]
        operands.append(lanes)
    return [b"".join(lane.to_bytes(bits // 8, "little") for lane in lanes) for lanes in operands]


def _generate_integer(generator: random.Random, bits: int, style: int) -> int:
    match style:
        case 0:  # Shift distances and indices.
            return generator.randint(-bits - 2, bits + 2)
        case 1:
            return generator.randint(0, generator.choice((bits + 2, 17, 66)))
        case 2:  # Text.
            return generator.choice(b"aaaaaabbbbbccz\x80\xff\0")
        case 3:
            return generator.choice((0, -1, 1 << bits - 1, (1 << bits - 1) - 1, 1 << bits - 1))
        case 4:
            return generator.choice((-1, 1)) * (1 << generator.randrange(bits)) + generator.randint(-1, 1)
        case 5:
            return generator.choice((-1, 1)) * generator.getrandbits(generator.randint(1, bits))
    return generator.getrandbits(bits)


def _generate_float(generator: random.Random, bits: int, style: int) -> int:
    fraction_bits = _FRACTION_BITS[bits]
    infinity = (1 << bits - 1) - (1 << fraction_bits)
    sign = generator.getrandbits(1) << bits - 1
    match style:
        case 0:  # Zero, infinity, a quiet and a signaling NaN, and the extreme finite numbers.
            return sign | generator.choice(
                (0, 0, infinity, infinity, infinity | infinity >> 1, infinity + 1, infinity - 1, 1)
            )
        case 1:  # Around the least normal number.
            return sign | generator.getrandbits(fraction_bits + generator.randint(-3, 2))
        case 2:
            return generator.getrandbits(bits)
        case 3:  # The limits of the integer types.
            exponent = generator.choice((7, 8, 15) if bits == 16 else (15, 16, 23, 31, 32, 52, 63, 64))
            return sign | _encode_float(2.0**exponent, bits) + generator.randint(-1, 1)
        case 4 | 5:  # Ties.
            return sign | _encode_float(generator.randrange(20) / 4, bits)
    return sign | _encode_float(generator.random() * 2.0 ** generator.randint(-bits // 2, bits // 2), bits)


def _encode_float(number: float, bits: int) -> int:
    return int.from_bytes(struct.pack("<" + FLOAT_FORMATS[f"f{bits}"], number), "little")
