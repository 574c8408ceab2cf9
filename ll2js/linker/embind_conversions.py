"""Emit the JavaScript expressions that convert between values and the wire types of `<emscripten/wire.h>`."""

from collections.abc import Callable

import attrs

from ll2js.bindings import BoundType, Kind
from ll2js.linker import literals
from ll2js.linker.wrappers import emit_runtime_call
from ll2js.preprocess.fragments import Code, Reference

INT64_KINDS = (Kind.INT64_T, Kind.UINT64_T)
HANDLE_KINDS = (Kind.VAL, Kind.OPTIONAL)
UNIT_SIZES = {Kind.STRING: 1, Kind.U16STRING: 2, Kind.U32STRING: 4, Kind.WSTRING: 4}
"""The size of a code unit in each kind of string."""
POINTER_KINDS = (Kind.POINTER, Kind.CONST_POINTER, Kind.UNIQUE_POINTER)
INTEGER_RANGES = {
    Kind.CHAR: (-(1 << 7), (1 << 7) - 1),
    Kind.SIGNED_CHAR: (-(1 << 7), (1 << 7) - 1),
    Kind.UNSIGNED_CHAR: (0, (1 << 8) - 1),
    Kind.SHORT: (-(1 << 15), (1 << 15) - 1),
    Kind.UNSIGNED_SHORT: (0, (1 << 16) - 1),
    Kind.INT: (-(1 << 31), (1 << 31) - 1),
    Kind.UNSIGNED_INT: (0, (1 << 32) - 1),
    Kind.LONG: (-(1 << 31), (1 << 31) - 1),
    Kind.UNSIGNED_LONG: (0, (1 << 32) - 1),
}
MEMBER_VIEWS = {
    **dict.fromkeys((Kind.CHAR, Kind.SIGNED_CHAR), ("HEAP8", 0, "Int8")),
    **dict.fromkeys((Kind.BOOL, Kind.UNSIGNED_CHAR), ("HEAPU8", 0, "Uint8")),
    Kind.SHORT: ("HEAP16", 1, "Int16"),
    Kind.UNSIGNED_SHORT: ("HEAPU16", 1, "Uint16"),
    **dict.fromkeys((Kind.INT, Kind.LONG), ("HEAP32", 2, "Int32")),
    **dict.fromkeys((Kind.UNSIGNED_INT, Kind.UNSIGNED_LONG), ("HEAPU32", 2, "Uint32")),
    Kind.FLOAT: ("HEAPF32", 2, "Float32"),
    Kind.DOUBLE: ("HEAPF64", 3, "Float64"),
}
"""For a data member of each kind: its typed array, the log2 of its size, and the suffix of its `DataView` methods."""


def get_type_reference(type: BoundType) -> int | None:
    """The runtime's reference to `type`, or None if it needs no registration."""
    if type.kind in (Kind.OBJECT, Kind.ENUM):
        return 4 * type.index
    if type.element and type.kind is not Kind.OPTIONAL:
        return 4 * type.element.index + {Kind.REFERENCE: 0, Kind.CONST_POINTER: 2}.get(type.kind, 1)
    return None


def allocates_temporary(type: BoundType) -> bool:
    """Whether the conversion of a value to `type` can add a temporary."""
    return type.kind is Kind.OBJECT or type.kind in UNIT_SIZES


@attrs.frozen
class Converter:
    """The expressions may assign the variable `r`. An i64 is a BigInt on both sides."""

    has_checks: bool
    """Whether the type and the range of a number are checked."""
    emit_record: Callable[[int], Code]
    """Returns the expression for the runtime's record of a type reference."""

    def emit_from_wire(self, type: BoundType, wire: Code) -> Code:
        """The value for `wire`, which has `type`."""
        match type.kind:
            case Kind.BOOL:
                return t"!!{wire}"
            case Kind.UNSIGNED_INT | Kind.UNSIGNED_LONG:
                return t"({wire}>>>0)"
            case Kind.UINT64_T:
                return emit_runtime_call("toUnsigned64", wire)
            case kind if kind in UNIT_SIZES:
                return emit_runtime_call("takeString", wire, UNIT_SIZES[kind])
            case Kind.C_STRING:
                return t"({wire}<0?{Reference('constantNames')}[~{wire}]:{emit_runtime_call('UTF8ToString', wire)})"
            case Kind.VAL | Kind.OPTIONAL:
                return emit_runtime_call("takeValue", wire)
            case Kind.BORROWED_VAL:
                return emit_runtime_call("toValue", wire) if self.has_checks else t"{Reference('handleValues')}[{wire}]"
            case Kind.OBJECT | Kind.ENUM | Kind.UNIQUE_POINTER:
                return t"{self._get_record(type)}.fromWire({wire})"
            case Kind.POINTER:
                return emit_runtime_call("wrapPointer", self._get_record(type), wire)
            case Kind.CONST_POINTER:
                return emit_runtime_call("wrapPointer", self._get_record(type), wire, "true")
            case Kind.REFERENCE:
                return emit_runtime_call("wrapReference", self._get_record(type), wire)
        return wire

    def emit_to_wire(self, type: BoundType, value: str) -> Code:
        """The wire of `type` for the variable `value`. The module coerces a number itself."""
        type_name = literals.format_string(type.kind.name.lower().replace("_", " "))
        match type.kind:
            case Kind.BOOL:
                return f"{value}?1:0"
            case kind if kind in INTEGER_RANGES and self.has_checks:
                return emit_runtime_call("checkInteger", value, type_name, *INTEGER_RANGES[kind])
            case Kind.FLOAT | Kind.DOUBLE if self.has_checks:
                return emit_runtime_call("checkNumber", value, type_name)
            case kind if kind in INT64_KINDS and self.has_checks:
                return emit_runtime_call("checkInt64", value, int(kind is Kind.INT64_T))
            case Kind.STRING:
                return emit_runtime_call("toStringWire", value)
            case kind if kind in UNIT_SIZES:
                return emit_runtime_call("toWideStringWire", value, UNIT_SIZES[kind], f'"std::{kind.name.lower()}"')
            case Kind.VAL | Kind.OPTIONAL:
                return emit_runtime_call("toHandle", value)
            case Kind.ENUM:
                return t"{self._get_record(type)}.toWire({value})"
            case Kind.UNIQUE_POINTER:
                return emit_runtime_call("toUniquePointer", value, self._get_record(type))
            case Kind.OBJECT:
                return self._emit_address(type, value, "mutableType", t"{self._get_record(type)}.toWire({value})")
            case Kind.POINTER | Kind.CONST_POINTER:
                field, declarator = ("mutableType", '"*"') if type.kind is Kind.POINTER else ("ptrType", '" const*"')
                general = emit_runtime_call("toPointer", value, self._get_record(type), declarator)
                return self._emit_address(type, value, field, general)
        return value

    def emit_member_value(self, type: BoundType, value: str) -> Code:
        """The number to store in a data member of `type` for the variable `value`.

        It must be evaluated before the view is read, since the coercion can run code that grows the heap.
        """
        wire = self.emit_to_wire(type, value)
        return wire if type.kind is Kind.BOOL else t"+{wire}"

    def emit_property_receiver(self, type: BoundType, name: Code) -> Code:
        """The address of `this`, of the class `type`, in the accessor `name`."""
        general = emit_runtime_call("toPropertyPointer", "this", self._get_record(type), name)
        return self._emit_address(type, "this", "ptrType", general)

    def _emit_address(self, type: BoundType, value: str, field: str, general: Code) -> Code:
        """A live handle whose record has exactly `type` in `field` needs no call."""
        handle = "this" if value == "this" else f"{value}&&{value}"
        return t"(r={handle}.$$)&&r.{field}==={self._get_record(type)}&&r.ptr||{general}"

    def _get_record(self, type: BoundType) -> Code:
        reference = get_type_reference(type)
        assert reference is not None
        return self.emit_record(reference)
