"""Read operands and constants, and the operations that may be either instructions or constant expressions."""

import re
from decimal import Decimal

from ll2js import limits
from ll2js.ir import opcodes, types
from ll2js.ir.flags import CALL_PREFIXES, ORDERINGS, Flag, Flags
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import I1, I8, PTR, Type
from ll2js.ir.values import (
    Aggregate,
    Block,
    BlockAddress,
    Bytes,
    ConstExpr,
    Function,
    InlineAsm,
    Inst,
    Metadata,
    Undef,
    Value,
    Zero,
    const,
)
from ll2js.parse.floats import parse_float_bits
from ll2js.parse.tokens import canonicalize_name, unescape
from ll2js.parse.types import METADATA, SUFFIXES, TypeReader

INTERNAL_FLAGS = frozenset(list(Flag)[list(Flag).index(Flag.INVOKED) :])
"""The flags that only passes set, which `Flag` lists last."""
FLAGS = {flag.value: flag for flag in Flag if flag not in ORDERINGS | CALL_PREFIXES | INTERNAL_FLAGS | {Flag.CLEANUP}}
"""The flags of LLVM that follow an opcode."""
BINARY = opcodes.INTEGER_BINARY | opcodes.FLOAT_BINARY
OPERATIONS = BINARY | {
    Op.FNEG,
    Op.FREEZE,
    Op.ICMP,
    Op.FCMP,
    Op.SELECT,
    Op.EXTRACTVALUE,
    Op.INSERTVALUE,
    Op.EXTRACTELEMENT,
    Op.INSERTELEMENT,
    Op.SHUFFLEVECTOR,
}
_EXPRESSIONS = frozenset(op.mnemonic for op in (*OPERATIONS, *opcodes.CASTS, Op.GETELEMENTPTR))
_PREDICATES: dict[Op, dict[str, Op | FloatPredicate]] = {
    Op.ICMP: {str(op): op for op in opcodes.INTEGER_PREDICATES},
    Op.FCMP: {str(predicate): predicate for predicate in FloatPredicate},
}
VALUE_WORDS = _EXPRESSIONS | frozenset(
    "true false null none undef poison zeroinitializer c asm splat blockaddress dso_local_equivalent no_cfi".split()
)
_INTEGER = re.compile(rf"-?[0-9]{{1,{limits.MAX_INTEGER_BITS // 3}}}|[us]0x[0-9a-fA-F]+")
_ASM_FLAGS = ("sideeffect", "alignstack", "inteldialect", "unwind")


class ValueReader(TypeReader):
    def __init__(self, text: str, file: str) -> None:
        super().__init__(text, file)
        self.flag_keywords = FLAGS
        self.scope: dict[str, Value] = {}
        """The current function's values so far, in order."""
        self.forward_references: dict[str, tuple[Inst, tuple[int, int]]] = {}
        """Local values used before their definition, which will fill in the same object."""
        self.symbols: dict[str, Value] = {}
        self.placeholders: dict[str, tuple[Value, tuple[int, int]]] = {}
        """Symbols used before their definition. They are replaced once the whole module is read."""
        self.used_placeholders: list[Value] = []
        self.constant_lists: list[list[Value]] = []
        self.block_addresses: list[tuple[BlockAddress, str, str, tuple[int, int]]] = []
        self._scalars: dict[tuple[Type, str], Value] = {}

    def parse_operand(self) -> Value:
        """A type and a value."""
        token = self.pop()
        type = self.known_types.get(token) or self._parse_new_type(token)
        token = self.pop()
        value = self.scope.get(token)
        if value is not None and value.type is type:
            return value
        if token in SUFFIXES:
            self.tokens.append(token)
            return self.parse_value(self.parse_type_suffixes(type))
        return self._scalars.get((type, token)) or self._parse_other_value(type, token)

    def parse_value(self, type: Type) -> Value:
        token = self.pop()
        value = self.scope.get(token)
        if value is not None and value.type is type:
            return value
        return self._scalars.get((type, token)) or self._parse_other_value(type, token)

    def _parse_other_value(self, type: Type, token: str) -> Value:
        sigil = token[0]
        if type is METADATA:
            self.tokens.append(token)
            return Metadata(type, self.parse_metadata_text())
        if sigil == "%":
            return self._get_local(type, canonicalize_name(token))
        if sigil == "@":
            if type is not PTR:
                raise self.make_error(f"{token} is a pointer, not {type}", "invalid")
            symbol = self.symbols.get(token) or self._get_symbol(canonicalize_name(token))
            if symbol.__class__ is Value:
                self.used_placeholders.append(symbol)
            return symbol
        self.check_sized(type)
        if scalar := self._parse_scalar(type, token):
            return scalar
        self.increase_depth()
        value = (
            self._parse_expression(opcodes.BY_MNEMONIC[token])
            if token in _EXPRESSIONS
            else self._parse_compound(type, token)
        )
        self.depth -= 1
        if value.type is not type:
            raise self.make_error(f"this constant is {value.type}, not {type}", "invalid")
        return value

    def _get_local(self, type: Type, name: str) -> Value:
        if self.function_name is None or self.depth:
            raise self.make_error(f"a constant cannot use the local value {name}", "invalid")
        value = self.scope.get(name)
        if value is None:
            if name not in self.forward_references:
                self.forward_references[name] = Inst(type, Op.FREEZE, []), self.get_position()
            value = self.forward_references[name][0]
        if value.type is not type:
            raise self.make_error(f"{name} is {value.type}, not {type}", "invalid")
        return value

    def _get_symbol(self, name: str) -> Value:
        if name not in self.symbols:
            self.symbols[name] = Value(PTR)
            self.placeholders[name] = self.symbols[name], self.get_position()
        return self.symbols[name]

    def _parse_scalar(self, type: Type, token: str) -> Value | None:
        """The constant of `type` that the single `token` denotes, or None."""
        value: Value
        if token in ("undef", "poison"):
            value = Undef(type)
        elif token == "zeroinitializer" or (token == "none" and type.kind == "other"):
            value = const(type, 0) if type.kind in ("int", "float", "ptr") else Zero(type)
        elif (token == "null" and type is PTR) or (token in ("true", "false") and type is I1):
            value = const(type, int(token == "true"))
        elif type.kind == "int" and _INTEGER.fullmatch(token):
            value = const(type, _parse_integer(token))
        elif type.kind == "float" and token not in _EXPRESSIONS:
            if token.endswith("nan") and self.tokens[-1] == "(":
                token += self.parse_bracketed()
            if (bits := parse_float_bits(type, token)) is None:
                raise self.make_syntax_error(token, f"a value of type {type}")
            value = const(type, bits)
        else:
            return None
        self._scalars[type, token] = value
        return value

    def _parse_compound(self, type: Type, token: str) -> Value:
        if token == "c":
            data = unescape(self.parse_quoted())
            return Bytes(types.array(I8, len(data)), data)
        if token == "<" and type.kind == "struct" and type.packed:
            self.expect("{")
            value = self._make_aggregate(type, self.parse_operands("}"))
            self.expect(">")
            return value
        if (token, type.kind) in (("[", "array"), ("{", "struct"), ("<", "vector")) and not type.packed:
            return self._make_aggregate(type, self.parse_operands({"[": "]", "{": "}", "<": ">"}[token]))
        if token == "splat" and type.kind == "vector":
            self.expect("(")
            return self._make_aggregate(type, self.parse_operands(")")[:1] * type.count)
        if token in ("dso_local_equivalent", "no_cfi"):
            return self.parse_value(type)
        if token == "blockaddress":
            return self._parse_block_address()
        if token == "asm" and self.depth == 1:
            flags = tuple(flag for flag in _ASM_FLAGS if self.accept(flag))
            text = self.parse_string()
            self.expect(",")
            return InlineAsm(PTR, text, self.parse_string(), flags)
        raise self.make_syntax_error(token, f"a value of type {type}")

    def parse_operands(self, closer: str) -> list[Value]:
        values: list[Value] = []
        if not self.accept(closer):
            values.append(self.parse_operand())
            while (token := self.pop()) == ",":
                values.append(self.parse_operand())
            if token != closer:
                raise self.make_syntax_error(token, f"',' or {closer!r}")
        return values

    def _make_aggregate(self, type: Type, elements: list[Value]) -> Value:
        element_types = tuple(element.type for element in elements)
        if len(element_types) != type.count or element_types != (
            type.parts if type.kind == "struct" else type.parts * type.count
        ):
            raise self.make_error(f"the elements do not match the type {type}", "invalid")
        self.constant_lists.append(elements)
        return Aggregate(type, elements) if elements else Zero(type)

    def _parse_block_address(self) -> Value:
        self.expect("(")
        function = canonicalize_name(self.pop())
        self.expect(",")
        address = BlockAddress(PTR, Function(name="", result=PTR), Block())
        self.block_addresses.append((address, function, canonicalize_name(self.pop()), self.get_position()))
        self.expect(")")
        return address

    def _parse_expression(self, op: Op) -> Value:
        flags = self.parse_flags()
        predicate = self.parse_predicate(op) if op in (Op.ICMP, Op.FCMP) else None
        if self.accept("inrange"):
            self.parse_bracketed()
        self.expect("(")
        if op is Op.GETELEMENTPTR:
            inst = self.parse_getelementptr(op)
        elif op in opcodes.CASTS:
            inst = self.parse_cast(op)
        else:
            inst = self.parse_operation(op)
        self.expect(")")
        self.constant_lists.append(inst.args)
        if inst.op is Op.BITCAST and inst.type is inst.args[0].type:
            return inst.args[0]
        return ConstExpr(inst.type, inst.op, inst.args, predicate or inst.aux, flags=flags)

    def parse_flags(self) -> Flags:
        flags: Flags = ()
        while self.tokens[-1] in self.flag_keywords:
            if (flag := self.flag_keywords[self.pop()]) not in flags:
                flags += (flag,)
        return flags

    def parse_predicate(self, op: Op) -> Op | FloatPredicate:
        token = self.pop()
        if token not in _PREDICATES[op]:
            raise self.make_syntax_error(token, f"a predicate of {op}")
        return _PREDICATES[op][token]

    def parse_cast(self, op: Op) -> Inst:
        value = self.parse_operand()
        self.expect("to")
        return Inst(self.parse_type(), Op.BITCAST if op is Op.ADDRSPACECAST else op, [value])

    def parse_getelementptr(self, op: Op) -> Inst:
        tokens, pop = self.tokens, self.pop
        self.pointee = None
        source = self.parse_type()
        if tokens[-1] == ",":
            pop()
            args = [self.parse_operand()]
        elif self.pointee:  # Before LLVM 3.7 only the pointer's type was written.
            source, args = self.pointee, [self.parse_value(source)]
        else:
            raise self.make_syntax_error(pop(), "','")
        type = args[0].type
        while tokens[-1] == "," and tokens[-2][0] != "!":
            pop()
            if tokens[-1] == "inrange":
                pop()
            index = self.parse_operand()
            args.append(index)
            if index.type.kind == "vector":
                type = types.vector(PTR, index.type.count)
        return Inst(type, op, args, source)

    def parse_operation(self, op: Op) -> Inst:
        """An operation whose operands are each written with their type."""
        args = [self.parse_operand()]
        for _ in range((op.operand_count or 1) - 1):
            self.expect(",")
            args.append(self.parse_operand())
        type = args[op is Op.SELECT].type
        if op in (Op.EXTRACTVALUE, Op.INSERTVALUE):
            member, indices = self._parse_member(type)
            return Inst(member if op is Op.EXTRACTVALUE else type, op, args, indices)
        if op in (Op.ICMP, Op.FCMP):
            type = get_comparison_type(type)
        elif op in (Op.EXTRACTELEMENT, Op.SHUFFLEVECTOR):
            if type.kind != "vector" or (op is Op.SHUFFLEVECTOR and args[2].type.kind != "vector"):
                raise self.make_error(f"{op} needs vectors", "invalid")
            type = type.element if op is Op.EXTRACTELEMENT else types.vector(type.element, args[2].type.count)
        return Inst(type, op, args)

    def _parse_member(self, type: Type) -> tuple[Type, tuple[int, ...]]:
        indices: list[int] = []
        while not indices or (self.tokens[-1] == "," and self.tokens[-2][0] != "!"):
            self.expect(",")
            indices.append(self.parse_natural())
            if type.kind not in ("struct", "array") or indices[-1] >= type.count:
                raise self.make_error(f"{type} has no member {indices[-1]}", "invalid")
            type = type.member(indices[-1])
        return type, tuple(indices)

    def parse_metadata_text(self) -> str:
        """A metadata operand: a reference, a string, an inline node, or a wrapped value, which is dropped."""
        if self.tokens[-1][0] != "!":
            self.parse_value(self.parse_sized_type())
            return "!{}"
        text = self.pop()
        return text + self.parse_bracketed() if self.tokens[-1] == ("{" if text == "!" else "(") else text


def get_comparison_type(compared: Type) -> Type:
    return types.vector(I1, compared.count) if compared.kind == "vector" else I1


def _parse_integer(token: str) -> int:
    if token[0] not in "us":
        return int(token) if len(token) < 600 else int(Decimal(token))  # `int` refuses very long decimals.
    number = int(token[3:], 16)
    return number - (1 << number.bit_length()) if token[0] == "s" and number else number
