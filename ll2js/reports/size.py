"""Report the size of each part of the output and what retains each function, as a table or an HTML treemap."""

import gzip
import zlib
from collections.abc import Mapping
from typing import Protocol

import attrs

from ll2js import abi
from ll2js.demangling import demangle_name
from ll2js.reports import page, treemap

_MAX_TABLE_ROWS = 40
_MAX_NAME_WIDTH = 40
_MAX_USER_WIDTH = 60
_MAX_CHAIN_LENGTH = 6
_MAP_WIDTH, _MAP_HEIGHT = 160, 90


class Translation(Protocol):
    @property
    def js(self) -> str: ...
    @property
    def program(self) -> abi.Program: ...
    @property
    def retained_by(self) -> Mapping[str, str | None]: ...


@attrs.frozen
class _Part:
    name: str
    size: int
    reason: str
    hue: int | None = None
    """Equal for functions that are retained by the same function. None for a part that is not a function."""


@attrs.frozen
class _Summary:
    total: int
    gzipped: int
    functions: list[_Part]
    others: list[_Part]

    @property
    def headline(self) -> str:
        return f"{self.total:,} bytes, {self.gzipped:,} gzipped"

    def format_share(self, size: int) -> str:
        return f"{size / self.total:.1%}"


def format_table(result: Translation) -> str:
    """Return a text table of the sizes in `result`: totals by category, then the largest functions."""
    summary = _create_summary(result)
    functions = summary.functions
    parts = [_sum_parts(functions, "functions"), *summary.others]
    largest = functions[:_MAX_TABLE_ROWS]
    if rest := functions[_MAX_TABLE_ROWS:]:
        largest.append(_sum_parts(rest, "more functions"))
    width = min(_MAX_NAME_WIDTH, max(len(part.name) for part in (*parts, *largest)))

    def format_row(size: str, share: str, name: str, reason: str) -> str:
        text = f"{size:>10}  {share:>6}  {name:{width}}  {reason}".rstrip()
        return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)

    lines = [summary.headline]
    for titles, rows in ((("Part", ""), parts), (("Function", "Why it is retained"), largest)):
        lines += ["", format_row("Bytes", "Share", *titles)]
        lines += [
            format_row(f"{part.size:,}", summary.format_share(part.size), part.name, part.reason) for part in rows
        ]
    return "\n".join(lines) + "\n"


def render_html(result: Translation, title: str = "Output size") -> str:
    """Return an HTML treemap of the sizes in `result`, with the heading `title`."""
    summary = _create_summary(result)
    parts = _sort_by_size([*summary.functions, *summary.others])
    tiles = treemap.compute_layout([part.size for part in parts], _MAP_WIDTH, _MAP_HEIGHT)
    rows = list(zip(parts, tiles, strict=True))
    return page.render_template(
        "size.html", title=title, summary=summary, rows=rows, width=_MAP_WIDTH, height=_MAP_HEIGHT
    )


def _create_summary(result: Translation) -> _Summary:
    program, js = result.program, result.js.encode()
    functions = [
        _Part(
            demangle_name(name),
            size,
            _format_retention_chain(name, result.retained_by),
            zlib.crc32(ascii(result.retained_by.get(name)).encode()) % 360,
        )
        for name, size in program.sizes.items()
    ]
    data_size = sum(len(segment) for _, segment in program.segments)
    others = [
        _Part("runtime and static data", len(js) - len(program.code), f"contains {data_size:,} bytes of data"),
        _Part("tables and declarations", len(program.code) - sum(program.sizes.values()), ""),
    ]
    return _Summary(len(js), len(gzip.compress(js)), _sort_by_size(functions), others)


def _sort_by_size(parts: list[_Part]) -> list[_Part]:
    return sorted((part for part in parts if part.size > 0), key=lambda part: (-part.size, part.name))


def _sum_parts(parts: list[_Part], noun: str) -> _Part:
    return _Part(f"{len(parts):,} {noun}", sum(part.size for part in parts), "")


def _shorten_name(name: str) -> str:
    return name if len(name) <= _MAX_USER_WIDTH else f"{name[: _MAX_USER_WIDTH - 3]}..."


def _format_retention_chain(name: str, retained_by: Mapping[str, str | None]) -> str:
    """Format the chain of users from the function `name` to an entry point, as `used by vfprintf < printf < main`."""
    if name not in retained_by:
        return "made by ll2js"
    chain: list[str] = []
    while (user := retained_by.get(name)) is not None:
        if len(chain) == _MAX_CHAIN_LENGTH:
            chain.append("...")
            break
        chain.append(_shorten_name(demangle_name(name := user)))
    return f"used by {' < '.join(chain)}" if chain else "an entry point"
