"""Format text and bytes as JavaScript literals.

Everything is printable ASCII, so a page's encoding does not matter, and nothing can end a `<script>` element.
"""

import json
import re
from collections.abc import Iterable


def format_string(text: str) -> str:
    """A string literal whose value is `text`."""
    return json.dumps(text).replace("<", "\\x3c").replace("\x7f", "\\x7f")


def format_array(items: Iterable[object]) -> str:
    """An array literal of `items`, each of which is a number or JavaScript source."""
    return f"[{','.join(map(str, items))}]"


def _is_identifier(name: str) -> bool:
    return name.isascii() and name.replace("$", "_").isidentifier()


def format_member_access(name: str) -> str:
    """The suffix that accesses the property `name`."""
    return f".{name}" if _is_identifier(name) else f"[{format_string(name)}]"


def format_property_key(name: str) -> str:
    """The property `name` as the key of an object literal."""
    return name if _is_identifier(name) else format_string(name)


def _encode_byte(byte: int) -> str:
    """Most static data is text and zeros. Each of those bytes takes one character, which gzip compresses well."""
    if byte == 0:
        return "`"
    if 32 <= byte <= 122 and chr(byte) not in "`<":
        return json.dumps(chr(byte))[1:-1]
    second = 63 + (byte - 63) % 64
    first = next(code for code in range(123, 127) if (code * 64 + second) % 256 == byte)
    return json.dumps(chr(first) + chr(second))[1:-1]


_BYTE_ENCODINGS = [_encode_byte(byte) for byte in range(256)]


def format_packed_bytes(data: bytes) -> str:
    """A string literal that the runtime's `unpackBytes` decodes to `data`."""
    return f'"{data.decode("latin-1").translate(_BYTE_ENCODINGS)}"'


def format_segments(segments: Iterable[tuple[int, bytes]]) -> str:
    """The argument of the runtime's `loadData` for `segments`, which are pairs of an address and its bytes."""
    return format_array(f"{address},{format_packed_bytes(data)}" for address, data in segments)


def escape_script_markup(code: str) -> str:
    """Escape `</script`, `<!--` and NUL in the user's `code`. They can only occur in a literal or a comment."""
    code = re.sub(r"</(?=script)", r"<\\/", code, flags=re.IGNORECASE)
    return re.sub(r"(?<!\(\?)<!--", r"<\\x21--", code).replace("\0", "\\x00")
