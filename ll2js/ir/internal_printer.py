"""Print IR of any form, with the extensions in `ir.internal_syntax`."""

import enum
from collections.abc import Iterator

import attrs

from ll2js.ir.internal_syntax import list_internal_fields
from ll2js.ir.literals import format_string
from ll2js.ir.metadata import InstMetadata, TbaaType
from ll2js.ir.printer import Printer
from ll2js.ir.types import PTR
from ll2js.ir.values import Const, Function, Global, Inst, Module, Value


def print_internal_module(module: Module) -> str:
    """Text from which `parse_internal_module` rebuilds `module`. Only the typed fields of metadata are printed."""
    return _InternalPrinter(module).format_module(module)


def _format_integers(numbers: tuple[int, ...]) -> str:
    width = max(32, max(numbers).bit_length())
    return ", ".join(f"i{width} {number}" for number in numbers)


class _InternalPrinter(Printer):
    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self.debug_info = None
        self._tbaa_names: dict[TbaaType, str] = {}
        self._tbaa_definitions: list[str] = []

    def format_module(self, module: Module) -> str:
        symbols: list[Global] = []
        for symbol in module.globals.values():
            symbols += [symbol, *symbol.outlined_functions] if isinstance(symbol, Function) else [symbol]
        lines = self.format_header_and_symbols(module, symbols)
        for index, table in enumerate(module.tables):
            lines.append(f"table {index} = {self.format_type(table.signature)} {self._format_field(table.functions)}")
        for symbol in symbols:
            lines += (f"field {self.format_value(symbol)} {line}" for line in self._format_fields(symbol))
        lines += (f"field {line}" for line in self._format_fields(module))
        return "\n".join(lines + self._tbaa_definitions) + "\n"

    def format_value(self, value: Value) -> str:
        if isinstance(value, Const) and value.type is PTR and value.bits:
            return str(value.bits)
        return super().format_value(value)

    def format_trailers(self, inst: Inst) -> Iterator[str]:
        if inst.possibly_set_bits != 0xFFFFFFFF:
            yield f"possibly_set_bits u0x{inst.possibly_set_bits:X}"
        if inst.metadata:
            yield from self._format_metadata(inst.metadata)
        if location := inst.location:
            yield f"location {format_string(location.file)} {location.line} {location.column}"

    def _format_metadata(self, metadata: InstMetadata) -> Iterator[str]:
        if tag := metadata.tbaa:
            base_type, access_type = self._name_tbaa_type(tag.base_type), self._name_tbaa_type(tag.access_type)
            yield f"!tbaa !{{{base_type}, {access_type}, i64 {tag.offset}}}"
        if metadata.value_ranges:
            yield f"!range !{{{_format_integers(sum(metadata.value_ranges, ()))}}}"
        if metadata.branch_weights:
            yield f'!prof !{{!"branch_weights", {_format_integers(metadata.branch_weights)}}}'

    def _name_tbaa_type(self, type: TbaaType) -> str:
        if type not in self._tbaa_names:
            members = "".join(f", {self._name_tbaa_type(member)}, i64 {offset}" for member, offset in type.members)
            name = self._tbaa_names[type] = f"!{len(self._tbaa_names)}"
            self._tbaa_definitions.append(f"{name} = !{{!{format_string(type.name)}{members}}}")
        return self._tbaa_names[type]

    def _format_fields(self, owner: Global | Module) -> Iterator[str]:
        """`name = value` for each internal field of `owner` that does not have its default value."""
        fields = attrs.fields_dict(type(owner))
        for name in list_internal_fields(type(owner)):
            default, value = fields[name].default, getattr(owner, name)
            if value != (default.factory() if hasattr(default, "factory") else default):  # type: ignore[union-attr]
                yield f"{name} = {self._format_field(value)}"

    def _format_field(self, value: object) -> str:
        match value:
            case enum.Enum():
                return f"{type(value).__name__}.{value.name}"
            case None | bool() | int():
                return str(value).lower()
            case str():
                return format_string(value)
            case bytes() | bytearray():
                return "c" + format_string(bytes(value))
            case Global():
                return self.format_value(value)
            case list() | tuple():
                return ("[%s]" if isinstance(value, list) else "(%s)") % ", ".join(map(self._format_field, value))
            case dict():
                items = (f"{self._format_field(key)} = {self._format_field(item)}" for key, item in value.items())
                return f"{{{', '.join(items)}}}"
        return type(value).__name__ + self._format_field(attrs.astuple(value, recurse=False))  # type: ignore[arg-type]
