"""The macros that access the heap, so that JavaScript source never hard-codes a shift or the pointer size.

    {{{ makeGetValue('p', 4, 'i32') }}}    =>   heapView.getInt32(p + 4, true)
    {{{ makeGetValue(1024, 4, 'i32') }}}   =>   HEAP32[257]

A typed array ignores the low bits of an address, so one is used only where the address is known to be aligned.
"""

import json
import re
from collections.abc import Callable

import attrs

from ll2js import abi

_VIEWS = {
    "i1": ("HEAP8", 0, "Int8"),
    "i8": ("HEAP8", 0, "Int8"),
    "u8": ("HEAPU8", 0, "Uint8"),
    "i16": ("HEAP16", 1, "Int16"),
    "u16": ("HEAPU16", 1, "Uint16"),
    "i32": ("HEAP32", 2, "Int32"),
    "u32": ("HEAPU32", 2, "Uint32"),
    "float": ("HEAPF32", 2, "Float32"),
    "double": ("HEAPF64", 3, "Float64"),
}
"""For each type: its typed array, the log2 of its size, and the suffix of its `DataView` methods."""
_INT64_TYPES = ("i64", "u64", "i53")

Operand = str | int


@attrs.frozen
class HeapMacros:
    pointer_bytes: int
    allows_growth: bool

    def get_macros(self) -> dict[str, Callable[..., object]]:
        """The macros, by the name that JavaScript source uses."""
        return {
            "makeGetValue": self.format_load,
            "makeSetValue": self.format_store,
            "makeDynCall": self.format_dynamic_call,
            "getNativeTypeSize": self.get_type_size,
            "getHeapForType": lambda type: _get_view(type)[0],
            "getHeapOffset": lambda address, type: f"(({address}) >> {_get_view(type)[1]})",
            "abi": lambda name: int(vars(abi).get(name, str(name))),
        }

    def format_load(self, pointer: Operand, offset: Operand, type: str, *, aligned: bool = False) -> str:
        """A load of `type` at `pointer + offset`. With `aligned`, the caller guarantees that address's alignment."""
        address = _format_address(pointer, offset)
        if type in _INT64_TYPES or self._may_grow(address):
            return f"getValue({address}, {json.dumps(type)})"
        return _format_element(pointer, offset, type, aligned) or f"heapView.get{_get_view(type)[2]}({address}, true)"

    def format_store(
        self, pointer: Operand, offset: Operand, value: Operand, type: str, *, aligned: bool = False
    ) -> str:
        """A store of `value` as `type` at `pointer + offset`. `aligned` is as for `format_load`."""
        address = _format_address(pointer, offset)
        if (self.get_type_size(type) == 8 and type != "double") or self._may_grow(f"{address}, {value}"):
            return f"setValue({address}, {value}, {json.dumps(type)})"
        if element := _format_element(pointer, offset, type, aligned):
            return f"{element} = {value}"
        return f"heapView.set{_get_view(type)[2]}({address}, {value}, true)"

    def _may_grow(self, code: str) -> bool:
        """In `HEAP32[p >> 2] = _malloc(n)` the view is read before the call that replaces it."""
        return self.allows_growth and re.search(r"[\w$)\]]\s*\(", code) is not None

    def format_dynamic_call(self, signature: str, pointer: Operand | None = None) -> str:
        """A function that calls the C function `pointer`, or else its first argument, which has `signature`."""
        if pointer is None:
            return f"dynCall_{signature}"
        return f"getDynCaller({json.dumps(signature)}, {pointer})"

    def get_type_size(self, type: str) -> int:
        """The size of `type` in bytes."""
        if type.endswith("*"):
            return self.pointer_bytes
        return 8 if type in _INT64_TYPES else 1 << _get_view(type)[1]


def _get_view(type: str) -> tuple[str, int, str]:
    view = _VIEWS.get("i32" if str(type).endswith("*") else type)
    if view is None:
        raise ValueError(f"{type!r} is not one of {', '.join([*_VIEWS, *_INT64_TYPES, '*'])}")
    return view


def _format_address(pointer: Operand, offset: Operand) -> str:
    terms = [str(pointer)] if offset == 0 else [str(pointer), str(offset)]
    return " + ".join(term if re.fullmatch(r"[\w$.]+", term) else f"({term})" for term in terms)


def _format_element(pointer: Operand, offset: Operand, type: str, aligned: bool) -> str | None:
    """The typed array element at `pointer + offset`, or None if that address may be misaligned."""
    view, shift, _ = _get_view(type)
    if isinstance(pointer, int) and isinstance(offset, int) and (pointer + offset) % (1 << shift) == 0:
        return f"{view}[{(pointer + offset) >> shift}]"
    if not shift:
        return f"{view}[{_format_address(pointer, offset)}]"
    return f"{view}[{_format_address(pointer, offset)} >> {shift}]" if aligned else None
