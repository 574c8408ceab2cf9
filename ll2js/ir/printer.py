"""Print the IR in the current LLVM dialect. `ir.internal_printer` adds the data that LLVM's syntax cannot hold."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ll2js.ir import opcodes, types
from ll2js.ir.debug_info import DebugInfo
from ll2js.ir.flags import CALL_PREFIXES, ORDERINGS, Flag
from ll2js.ir.internal_syntax import AUX_KEYWORDS, INTERNAL_OPCODES, infer_result_type
from ll2js.ir.literals import format_float, format_name, format_string
from ll2js.ir.opcodes import Aux, Op
from ll2js.ir.tables import Table
from ll2js.ir.types import I1, PTR, VOID, Type
from ll2js.ir.values import (
    Aggregate,
    Alias,
    Attributes,
    Block,
    BlockAddress,
    Bytes,
    CallInfo,
    Const,
    ConstExpr,
    Function,
    Global,
    InlineAsm,
    Inst,
    Metadata,
    Module,
    Undef,
    Value,
    Variable,
    Zero,
    const,
)

_ADDRESS_QUALIFIERS = frozenset(("unnamed_addr", "local_unnamed_addr"))
_SINGLE_TYPE_OPCODES = opcodes.INTEGER_BINARY | opcodes.FLOAT_BINARY | opcodes.COMPARISONS | {Op.ICMP, Op.FCMP}
_INLINE_AUX = frozenset((Aux.PREDICATE, Aux.FLOAT_PREDICATE, Aux.ATOMIC_OPERATION, *AUX_KEYWORDS))
_NODE_NAME = re.compile(r"![0-9]+")
_MAX_UNNAMED_STRUCT_FIELDS = 16


def print_module(module: Module) -> str:
    """`module` as text for LLVM. Locations become line tables, and `module.metadata` is copied as written."""
    printer = Printer(module)
    lines = printer.format_header_and_symbols(module, module.globals.values())
    lines += [f"{name} = {node}" for name, node in module.metadata.items()]
    lines += printer.debug_info.format_definitions() if printer.debug_info else ()
    return "\n".join(lines) + "\n"


def print_function(function: Function) -> str:
    """`function` as text for diagnostics. It may be in any form, and may be invalid."""
    return Printer(None).format_symbol(function) + "\n"


def print_instruction(function: Function, inst: Inst) -> str:
    """`inst` of `function` as text for diagnostics."""
    printer = Printer(None)
    printer.name_locals(function)
    return printer.format_instruction(inst)


def join_words(*words: str | None) -> str:
    """The non-empty `words`, separated by spaces."""
    return " ".join(filter(None, words))


class Printer:
    def __init__(self, module: Module | None) -> None:
        self.type_definitions: list[str] = []
        self.debug_info = None
        self._names_types = module is not None
        self._types: dict[Type, str] = {}
        self._locals: dict[Value | Block, str] = {}
        self._named: set[Function] = set()
        self._table_indices = {table: index for index, table in enumerate(module.tables if module else ())}
        if module:
            numbers = [int(name[1:]) for name in module.metadata if _NODE_NAME.fullmatch(name)]
            self.debug_info = DebugInfo(max(numbers, default=-1) + 1)

    def format_header_and_symbols(self, module: Module, symbols: Iterable[Global]) -> list[str]:
        """The target, types and comdats of `module`, followed by `symbols`."""
        definitions = [self.format_symbol(symbol) for symbol in symbols]
        lines = [f"target datalayout = {format_string(module.layout.text)}"] * bool(module.layout.text)
        lines += [f"target triple = {format_string(module.triple)}"] * bool(module.triple)
        lines += [f"module asm {format_string(line)}" for line in module.assembly.splitlines()]
        lines += self.type_definitions
        lines += [f"${format_name(name)} = comdat {kind}" for name, kind in module.comdats.items()]
        return lines + definitions

    def format_type(self, type: Type) -> str:
        text = self._types.get(type)
        if text is None:
            text = self._types[type] = self._format_new_type(type) if self._names_types else repr(type)
        return text

    def _format_new_type(self, type: Type) -> str:
        """Nested and large structs get names, so that the text stays in proportion to the module."""
        parts = list(map(self.format_type, type.parts))
        if type.kind == "array":
            return f"[{type.count} x {parts[0]}]"
        if type.kind == "function":
            return f"{parts[0]} ({', '.join(parts[1:] + ['...'] * type.variadic)})"
        is_nested = any(part.kind in ("struct", "array", "other") for part in type.parts)
        if type.kind == "struct" and (is_nested or type.count > _MAX_UNNAMED_STRUCT_FIELDS):
            body = f"<{{ {', '.join(parts)} }}>" if type.packed else f"{{ {', '.join(parts)} }}"
        elif type is types.other("opaque"):
            body = "opaque"
        else:
            return repr(type)
        name = f"%type.{len(self.type_definitions)}"
        self.type_definitions.append(f"{name} = type {body}")
        return name

    def name_locals(self, function: Function) -> None:
        if function in self._named:
            return
        self._named.add(function)
        used_names: set[str] = set()
        results = (inst for inst in function.iterate_instructions() if inst.type is not VOID)
        for number, item in enumerate((*function.params, *function.blocks, *results)):
            name = item.name  # type: ignore[attr-defined]
            if not name or name[0].isdigit():
                name = ("b" if isinstance(item, Block) else "v") + (name or str(number))
            while name in used_names:
                name = f"{name}.{number}"
            used_names.add(name)
            self._locals[item] = "%" + format_name(name)  # type: ignore[index]

    def format_typed(self, values: Iterable[Value]) -> str:
        return ", ".join([f"{self.format_type(value.type)} {self.format_value(value)}" for value in values])

    def format_value(self, value: Value) -> str:
        if name := self._locals.get(value):
            return name
        match value:
            case Const():
                return _format_scalar(value)
            case Global():
                return "@" + format_name(value.name)
            case Undef():
                return "undef"
            case Zero():
                return "none" if value.type.name == "token" else "zeroinitializer"
            case Bytes():
                return "c" + format_string(value.data)
            case Aggregate():
                brackets = {"array": "[%s]", "vector": "<%s>"}.get(value.type.kind, "{ %s }")
                return (f"<{brackets}>" if value.type.packed else brackets) % self.format_typed(value.elements)
            case ConstExpr():
                return self._format_expression(value)
            case BlockAddress():
                self.name_locals(value.function)
                return f"blockaddress({self.format_value(value.function)}, {self._format_block(value.block)})"
            case InlineAsm():
                return join_words(
                    "asm", *value.flags, f"{format_string(value.text)}, {format_string(value.constraints)}"
                )
            case Metadata():
                return value.text
        return f"%<detached {getattr(value, 'name', '')}>"

    def _format_expression(self, inst: ConstExpr) -> str:
        predicate = str(inst.aux) if inst.op in (Op.ICMP, Op.FCMP) else None
        operands = self.format_typed(inst.args) if inst.op in _SINGLE_TYPE_OPCODES else self._format_operands(inst)
        return join_words(inst.op.mnemonic, *(flag.value for flag in inst.flags), predicate, f"({operands})")

    def _format_block(self, block: Block) -> str:
        return self._locals.get(block) or f"%<detached {block.name}>"

    def _format_labels(self, blocks: Iterable[Block]) -> str:
        return ", ".join([f"label {self._format_block(block)}" for block in blocks])

    def format_attributes(self, attributes: Attributes) -> str:
        words = []
        for name, argument in attributes.items():
            if name[0] == '"':
                words.append(format_string(name[1:-1]) + ("" if argument is True else f"={format_string(argument)}"))
            elif argument is True:
                words.append(name)
            elif name == "align":
                words.append(f"align {argument}")
            else:
                words.append(f"{name}({self.format_type(argument) if isinstance(argument, Type) else argument})")
        return " ".join(words)

    def format_symbol(self, symbol: Global) -> str:
        if isinstance(symbol, Function):
            return self._format_function(symbol)
        is_declared = isinstance(symbol, Variable) and symbol.initializer is None
        linkage = symbol.linkage if is_declared or symbol.linkage != "external" else None
        head = join_words(self.format_value(symbol), "=", linkage, *symbol.qualifiers)
        if isinstance(symbol, Alias):
            target = (
                self.format_value(symbol.target)
                if isinstance(symbol.target, ConstExpr)
                else self.format_typed([symbol.target])
            )
            return f"{head} {'ifunc' if symbol.is_ifunc else 'alias'} {self.format_type(symbol.content)}, {target}"
        assert isinstance(symbol, Variable)
        content = self.format_typed([symbol.initializer]) if symbol.initializer else self.format_type(symbol.content)
        return ", ".join([f"{head} {'constant' if symbol.constant else 'global'} {content}", *_format_clauses(symbol)])

    def _format_function(self, function: Function) -> str:
        self.name_locals(function)
        params = [
            join_words(self.format_type(p.type), self.format_attributes(p.attributes), self.format_value(p))
            for p in function.params
        ]
        scope = self.debug_info and self.debug_info.start_function(function)
        head = join_words(
            "define" if function.blocks else "declare",
            function.linkage if function.linkage != "external" else None,
            *(word for word in function.qualifiers if word not in _ADDRESS_QUALIFIERS),
            function.convention,
            self.format_attributes(function.result_attributes),
            self.format_type(function.result),
            f"{self.format_value(function)}({', '.join(params + ['...'] * function.variadic)})",
            *(word for word in function.qualifiers if word in _ADDRESS_QUALIFIERS),
            self.format_attributes(function.attributes),
            *_format_clauses(function),
            f"personality {self.format_typed([function.personality])}" if function.personality else None,
            f"!dbg {scope}" if scope else None,
        )
        if not function.blocks:
            return head
        edges = Counter((block, target) for block in function.blocks for i in block.insts[-1:] for target in i.targets)
        lines = [head + " {"]
        for block in function.blocks:
            lines.append(self._format_block(block)[1:] + ":")
            for inst in block.phis + block.insts:
                # LLVM requires a phi to have an entry for every edge, even several from one block.
                repeats = [edges[source, block] or 1 for source in inst.targets] if inst.op is Op.PHI else None
                attachment = (
                    f", !dbg {self.debug_info.get_location_node(inst.location)}" if self.debug_info and scope else ""
                )
                lines.append(f"  {self.format_instruction(inst, repeats)}{attachment}")
        return "\n".join(lines) + "\n}"

    def format_instruction(self, inst: Inst, repeats: list[int] | None = None) -> str:
        before = [flag.value for flag in inst.flags if flag in CALL_PREFIXES]
        after = [flag.value for flag in inst.flags if flag in ORDERINGS]
        flags = [flag.value for flag in inst.flags if flag not in CALL_PREFIXES and flag not in ORDERINGS]
        operands = self._format_incoming(inst, repeats) if inst.op is Op.PHI else self._format_operands(inst)
        aux = inst.aux if inst.op.aux in _INLINE_AUX else None
        if inst.op is Op.LANDINGPAD:
            flags.insert(0, self.format_type(inst.type))
        text = join_words(*before, inst.op.mnemonic, *flags, None if aux is None else str(aux), operands, *after)
        if inst.align:
            text += f", align {inst.align}"
        text = ", ".join((text, *self.format_trailers(inst)))
        return text if inst.type is VOID else f"{self.format_value(inst)} = {text}"

    def format_trailers(self, inst: Inst) -> Iterator[str]:
        """The clauses that follow the operands and alignment of `inst`."""
        for kind, node in inst.metadata.nodes.items() if inst.metadata else ():
            yield f"!{kind} {node}"

    def _format_incoming(self, phi: Inst, repeats: list[int] | None) -> str:
        pairs = [
            f"[ {self.format_value(v)}, {self._format_block(source)} ]"
            for v, source in zip(phi.args, phi.incoming_blocks, strict=False)
        ]
        if repeats:
            pairs = [pair for pair, count in zip(pairs, repeats, strict=False) for _ in range(count)]
        return f"{self.format_type(phi.type)} {', '.join(pairs)}"

    def _format_operands(self, inst: Inst) -> str:
        op, args = inst.op, inst.args
        if op in _SINGLE_TYPE_OPCODES and args:
            return ", ".join([self.format_typed(args[:1]), *map(self.format_value, args[1:])])
        if op.is_call:
            return self._format_call(inst)
        operands = self.format_typed(args)
        if op in opcodes.CASTS or (op in INTERNAL_OPCODES and inst.type is not infer_result_type(op, inst.aux, args)):
            return f"{operands} to {self.format_type(inst.type)}"
        match op:
            case Op.LOAD:
                return f"{self.format_type(inst.type)}, {operands}"
            case Op.ALLOCA | Op.GETELEMENTPTR:
                return f"{self.format_type(inst.element_type)}, {operands}"
            case Op.VA_ARG:
                return f"{operands}, {self.format_type(inst.type)}"
            case Op.EXTRACTVALUE | Op.INSERTVALUE:
                return ", ".join([operands, *map(str, inst.indices)])
            case Op.LANDINGPAD:
                return " ".join(
                    f"{'filter' if a.type.kind == 'array' else 'catch'} {self.format_typed([a])}" for a in args
                )
            case Op.RET:
                return operands or "void"
            case Op.BR:
                return ", ".join(filter(None, (operands, self._format_labels(inst.targets))))
            case Op.INDIRECTBR:
                return f"{operands}, [{self._format_labels(inst.targets)}]"
            case Op.SWITCH:
                cases = zip(inst.cases, inst.targets[1:], strict=False)
                rows = (
                    f"\n    {self.format_typed([const(args[0].type, n)])}, {self._format_labels([to])}"
                    for n, to in cases
                )
                return f"{operands}, {self._format_labels(inst.targets[:1])} [{''.join(rows)}\n  ]"
        return operands

    def _format_call(self, inst: Inst) -> str:
        info = inst.aux
        if isinstance(info, Function):
            return f"{inst.type} {self.format_value(info)}({self.format_typed(inst.args)})"
        if isinstance(info, Table):
            index = self._table_indices.setdefault(info, len(self._table_indices))
            return f"{inst.type} table {index}({self.format_typed(inst.args)})"
        if not isinstance(info, CallInfo):
            return f"{inst.type} <invalid callee>({self.format_typed(inst.args)})"
        attributes = info.params or [{}] * len(inst.args)
        args = [
            join_words(self.format_type(arg.type), self.format_attributes(param_attributes), self.format_value(arg))
            for arg, param_attributes in zip(inst.args[1:], attributes, strict=False)
        ]
        if Flag.MUSTTAIL in inst.flags and info.signature.variadic:
            args.append("...")
        first, others = self._format_labels(inst.targets[:1]), self._format_labels(inst.targets[1:])
        return join_words(
            info.convention,
            self.format_attributes(info.result),
            self.format_type(info.signature if info.signature.variadic else inst.type),
            f"{self.format_value(inst.args[0])}({', '.join(args)})",
            self.format_attributes(info.attributes),
            {Op.INVOKE: f"to {first} unwind {others}", Op.CALLBR: f"to {first} [{others}]"}.get(inst.op),
        )


def _format_clauses(symbol: Global) -> list[str]:
    clauses = [
        symbol.section and f"section {format_string(symbol.section)}",
        symbol.comdat and f"comdat(${format_name(symbol.comdat)})",
        symbol.align and f"align {symbol.align}",
    ]
    return [clause for clause in clauses if isinstance(clause, str) and clause]


def _format_scalar(value: Const) -> str:
    if value.type is PTR:
        return f"inttoptr (i64 {value.bits} to ptr)" if value.bits else "null"
    if value.type is I1:
        return "true" if value.bits else "false"
    if value.type.kind == "float":
        return format_float(value)
    return str(value.signed) if value.type.bits <= 1024 else f"u0x{value.bits:X}"
