"""Format names, strings and floats as LLVM IR literals."""

import math
import re
import struct

from ll2js.ir.types import DOUBLE, FLOAT
from ll2js.ir.values import Const

_PLAIN_NAME = re.compile(r"[-a-zA-Z$._][-\w$.]*", re.ASCII)
_ESCAPES = {byte: f"\\{byte:02X}" for byte in range(256) if not 32 <= byte < 127 or chr(byte) in '"\\'}
_PREFIXES = {"half": "H", "bfloat": "R", "x86_fp80": "K", "fp128": "L", "ppc_fp128": "M"}


def format_string(text: str | bytes) -> str:
    """`text` in quotes, with escapes."""
    data = text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text
    return f'"{data.decode("latin-1").translate(_ESCAPES)}"'


def format_name(name: str) -> str:
    """`name`, quoted if necessary, without its `@` or `%`."""
    return name if _PLAIN_NAME.fullmatch(name) else format_string(name)


def format_float(value: Const) -> str:
    """A literal that parses back to exactly the bits of `value`."""
    type, bits = value.type, value.bits
    if type not in (FLOAT, DOUBLE):
        if type.bits == 128:  # The low half comes first.
            bits = bits % (1 << 64) << 64 | bits >> 64
        return f"0x{_PREFIXES[type.name]}{bits:0{type.bits // 4}X}"
    if math.isfinite(number := value.number):
        if float(short := f"{number:e}") == number:
            return short
        bits = int.from_bytes(struct.pack("<d", number), "little")
    elif type is FLOAT:  # Written as a double, and widened bitwise because a conversion would change a NaN.
        bits = bits >> 31 << 63 | 0x7FF << 52 | bits % (1 << 23) << 29
    return f"0x{bits:016X}"
