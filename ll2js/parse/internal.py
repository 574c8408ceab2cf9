"""Parse IR of any form, with the extensions in `ir.internal_syntax`."""

import enum
from functools import partial
from typing import Any

import attrs

from ll2js import abi, bindings
from ll2js.ir import values
from ll2js.ir.internal_syntax import AUX_KEYWORDS, INTERNAL_OPCODES, infer_result_type, list_internal_fields
from ll2js.ir.opcodes import COMPARISONS, Aux, Op
from ll2js.ir.tables import Table
from ll2js.ir.types import I32, PTR, VIEW_REFERENCE, VOID, Type
from ll2js.ir.values import AuxData, Function, Global, Inst, Location, Module, Value, const
from ll2js.parse.module import ModuleReader
from ll2js.parse.tokens import canonicalize_name, unescape
from ll2js.parse.values import FLAGS, INTERNAL_FLAGS

_KEYWORDS = {"true": True, "false": False, "none": None}


def parse_internal_module(text: str, name: str) -> Module:
    """Parse `text`, as `print_internal_module` writes it. `name` is the file name in errors."""
    return _InternalReader(text, name).parse_text(locate=False)


class _InternalReader(ModuleReader):
    def __init__(self, text: str, file: str) -> None:
        super().__init__(text, file)
        self.flag_keywords = FLAGS | {flag.value: flag for flag in INTERNAL_FLAGS}
        self.readers |= {op.mnemonic: partial(self._parse_internal_instruction, op) for op in INTERNAL_OPCODES}
        self._after_call = self._after_call.union(self.readers)
        self._top_level_words |= {"field", "table"}
        self.known_types[VIEW_REFERENCE.name] = VIEW_REFERENCE
        self._tables: dict[int, Table] = {}
        self._table_uses: dict[int, tuple[int, int]] = {}

    def _parse_scalar(self, type: Type, token: str) -> Value | None:
        if type is PTR and token.isdecimal():
            return const(PTR, self.convert_natural(token))
        return super()._parse_scalar(type, token)

    def _parse_internal_instruction(self, op: Op) -> Inst:
        if op.is_call:
            return self._parse_internal_call(op)
        if op in COMPARISONS:
            return Inst(I32, op, self._parse_binary(op).args)
        aux = None
        if op.aux is not Aux.NONE:
            if (token := self.pop()) not in AUX_KEYWORDS[op.aux]:
                raise self.make_syntax_error(token, f"the {op.aux.value} of {op}")
            aux = AUX_KEYWORDS[op.aux][token]
        args = [] if op.operand_count == 0 else [self.parse_operand()]
        while args and self.tokens[-1] == "," and self.starts_type(self.tokens[-2]):
            args.append(self._parse_next_operand())
        type = self.parse_type() if self.accept("to") else infer_result_type(op, aux, args)
        return self._parse_orderings(Inst(type, op, args, aux))

    def _parse_internal_call(self, op: Op) -> Inst:
        type = self.parse_type()
        aux: AuxData
        if op.aux is Aux.TABLE:
            self.expect("table")
            index = self.parse_natural()
            self._table_uses[index] = self.get_position()
            aux = self._tables.setdefault(index, Table(VOID, []))
        elif self.tokens[-1][0] == "@":
            aux = self._get_symbol(canonicalize_name(self.pop()))  # type: ignore[assignment]  # may be a placeholder
        else:
            raise self.make_syntax_error(self.pop(), "the name of a function")
        self.expect("(")
        return Inst(type, op, self.parse_operands(")"), aux)

    def _apply_trailer(self, inst: Inst) -> None:
        if self.tokens[-2] == "possibly_set_bits":
            del self.tokens[-2:]
            inst.possibly_set_bits = self._parse_field_value()
        elif self.tokens[-2] == "location":
            del self.tokens[-2:]
            inst.location = Location(self.parse_string(), self.parse_natural(), self.parse_natural())
        else:
            super()._apply_trailer(inst)

    def _parse_entity(self, token: str) -> None:
        if token == "table":
            table = self._tables.setdefault(self.parse_natural(), Table(VOID, []))
            self.expect("=")
            table.signature, table.functions = self.parse_type(), self._parse_field_value()
            self.module.tables.append(table)
        elif token == "field":
            owner = self._find_symbol(self.pop()) if self.tokens[-1][0] == "@" else self.module
            if (name := self.pop()) not in list_internal_fields(type(owner)):
                raise self.make_syntax_error(name, f"a field of {type(owner).__name__}")
            self.expect("=")
            setattr(owner, name, self._parse_field_value())
        else:
            super()._parse_entity(token)

    def _find_symbol(self, token: str) -> Global:
        if (key := canonicalize_name(token)) not in self._defined:
            raise self.make_error(f"{key} must be defined before a field or table refers to it", "invalid")
        return self._defined[key]

    def _parse_field_value(self) -> Any:
        token = self.pop()
        if token in _KEYWORDS:
            return _KEYWORDS[token]
        if token[0] == "@":
            return self._find_symbol(token)
        if token[0] == '"':
            self.tokens.append(token)
            return self.parse_string()
        if token == "c":
            return unescape(self.parse_quoted())
        if token == "[":
            return self._parse_field_values("]")
        if token == "(":
            return tuple(self._parse_field_values(")"))
        if token == "{":
            items = self._parse_field_values("}")
            return dict(zip(items[::2], items[1::2], strict=False))
        if token[0].isupper():
            return self._parse_named_value(token)
        try:
            return int(token.removeprefix("u"), 0)
        except ValueError:
            raise self.make_syntax_error(token, "the value of a field") from None

    def _parse_field_values(self, closer: str) -> list[Any]:
        items = []
        while not self.accept(closer):
            items.append(self._parse_field_value())
            if self.tokens[-1] != closer:
                self.expect("=" if closer == "}" and len(items) % 2 else ",")
        return items

    def _parse_named_value(self, token: str) -> object:
        """An enumeration member such as `View.U8`, or a record such as `Location("a.c", 3, 9)`."""
        class_name, _, member = token.partition(".")
        value_class = (
            getattr(values, class_name, None) or getattr(abi, class_name, None) or getattr(bindings, class_name, None)
        )
        if isinstance(value_class, enum.EnumType) and member in value_class.__members__:
            return value_class.__members__[member]
        if not (isinstance(value_class, type) and attrs.has(value_class)):
            raise self.make_syntax_error(token, "the value of a field")
        self.expect("(")
        names = [field.name for field in attrs.fields(value_class)]
        return value_class(**dict(zip(names, self._parse_field_values(")"), strict=False)))

    def _resolve_symbols(self) -> None:
        super()._resolve_symbols()
        for index, position in self._table_uses.items():
            if self._tables[index] not in self.module.tables:
                raise self.make_error(f"table {index} is not defined", "invalid", position)
        names = {placeholder: key for key, (placeholder, _) in self.placeholders.items()}
        for function in self.module.get_definitions():
            for inst in function.iterate_instructions():
                if inst.op.aux is Aux.CALLEE and not isinstance(inst.aux, Function):
                    inst.aux = self._find_symbol(names[inst.callee])  # type: ignore[assignment]
            for outlined in function.outlined_functions:
                del self.module.globals[outlined.name]
