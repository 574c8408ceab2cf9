"""Write a source map (version 3) from the positions that the emitter recorded."""

import json
import os
import string
from urllib.parse import quote

from ll2js import abi

_BASE64_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_UNMAPPED = "A"
"""A segment with no source. Without one, consumers attribute a line to the last mapped position before it."""


def format_url_comment(output: str) -> str:
    """The comment that links the JavaScript file `output` to its source map."""
    return f"//# sourceMappingURL={_format_url(os.path.basename(output))}.map\n"


def format_source_map(program: abi.Program, first_line: int, output: str) -> str:
    """The source map of the file `output`, in which the code of `program` starts at the zero-based `first_line`.

    Sources are named relative to `output`. The map ends with one unmapped line after the last position.
    """
    sources: dict[str, int] = {}
    last_line = first_line + max((position.line for position in program.positions), default=0)
    lines: list[list[str]] = [[] for _ in range(last_line + 2)]
    column, previous = 0, (0, 0, 0)
    for position in sorted(program.positions, key=lambda position: (position.line, position.column)):
        segments = lines[first_line + position.line]
        source_index = sources.setdefault(position.file, len(sources))
        location = (source_index, max(position.source_line - 1, 0), max(position.source_column - 1, 0))
        deltas = [position.column - (column if segments else 0)]
        deltas += (new - old for new, old in zip(location, previous, strict=True))
        segments.append("".join(map(_encode_vlq, deltas)))
        column, previous = position.column, location
    output_directory = os.path.dirname(os.path.abspath(output))
    return json.dumps(
        {
            "version": 3,
            "file": os.path.basename(output),
            "sources": [_format_source_url(path, output_directory) for path in sources],
            "names": [],
            "mappings": "".join(f"{','.join(segments) or _UNMAPPED};" for segments in lines),
        }
    )


def _format_source_url(path: str, output_directory: str) -> str:
    try:
        return _format_url(os.path.relpath(path, output_directory).replace(os.sep, "/"))
    except ValueError:  # Windows has no relative path from one drive to another.
        absolute = quote(os.path.abspath(path).replace(os.sep, "/"), safe="/:")
        return f"file:{absolute}" if absolute.startswith("//") else f"file:///{absolute}"


def _format_url(path: str) -> str:
    return quote(os.fsencode(path))


def _encode_vlq(number: int) -> str:
    remaining_bits, text = abs(number) << 1 | (number < 0), ""
    while remaining_bits >= 32:
        text += _BASE64_DIGITS[32 | remaining_bits & 31]
        remaining_bits >>= 5
    return text + _BASE64_DIGITS[remaining_bits]
