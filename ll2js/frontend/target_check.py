"""Check that all inputs are for one supported target."""

import re
from collections.abc import Sequence

from ll2js.errors import Error
from ll2js.frontend import text_queries
from ll2js.frontend.units import Unit
from ll2js.ir.layout import DataLayout

_ARCHITECTURES = {"amd64": "x86_64", "arm64": "aarch64", "i486": "i386", "i586": "i386", "i686": "i386"}
_OPERATING_SYSTEM = re.compile("apple|wasi|emscripten|windows|$")


def get_common_target(units: Sequence[Unit]) -> tuple[str, str]:
    """Return the triple and the data layout of `units`, or raise `Error` if they conflict.

    A unit that declares neither uses those of the others.
    """
    triples: list[tuple[str, Unit]] = []
    layouts: list[tuple[DataLayout, Unit]] = []
    for unit in units:
        triple, text = text_queries.find_target(unit.text)
        triples += [(triple, unit)] * bool(triple)
        layouts += [(_parse_layout(text, unit), unit)] if text else []
    hint = "compile every input for the same target"
    for triple, unit in triples:
        if _get_abi_family(triple) != _get_abi_family(triples[0][0]):
            message = f"this file is for {triple}, but {triples[0][1].name} is for {triples[0][0]}"
            raise Error("link", message, unit.name, hint=hint)
    for layout, unit in layouts:
        if layout.pointer_bits != layouts[0][0].pointer_bits:
            message = f"this file has {layout.pointer_bits}-bit pointers, but {layouts[0][1].name} does not"
            raise Error("link", message, unit.name, hint=hint)
        if conflict := layout.find_conflict(layouts[0][0]):
            message = f"this file's data layout aligns {conflict} differently from that of {layouts[0][1].name}"
            raise Error("link", message, unit.name, hint=hint)
    return triples[0][0] if triples else "", layouts[0][0].text if layouts else ""


def _parse_layout(text: str, unit: Unit) -> DataLayout:
    layout = DataLayout(text)
    hint = "compile with ll2js-cc, or for x86-64, i386, AArch64 or wasm32"
    if layout.big_endian:
        message = "the data layout is big-endian, and JavaScript's typed arrays are little-endian"
        raise Error("unsupported", message, unit.name, hint=hint)
    if layout.pointer_bits not in (32, 64):
        raise Error("unsupported", f"pointers have {layout.pointer_bits} bits, not 32 or 64", unit.name, hint=hint)
    return layout


def _get_abi_family(triple: str) -> tuple[str, str]:
    """Return the architecture and system of `triple`, which determine the ABI and the C library's headers."""
    architecture = triple.partition("-")[0]
    system = _OPERATING_SYSTEM.search(triple)
    return _ARCHITECTURES.get(architecture, architecture), system[0] if system else ""
