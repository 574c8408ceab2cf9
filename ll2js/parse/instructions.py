"""Read one instruction, from just after its opcode and flags."""

import re
from collections.abc import Callable
from functools import cached_property, partial

from ll2js.ir import opcodes, types
from ll2js.ir.flags import CALL_PREFIXES, ORDERINGS, Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I1, I32, PTR, VOID, Type
from ll2js.ir.values import Attributes, Block, CallInfo, Const, Inst, Value, const
from ll2js.parse.attributes import AttributeReader
from ll2js.parse.tokens import canonicalize_name, get_bare_name
from ll2js.parse.values import BINARY, OPERATIONS, get_comparison_type

PREFIXES = {flag.value: flag for flag in (*CALL_PREFIXES, Flag.VOLATILE)}
"""The flags that precede an opcode."""
_ORDERINGS = {flag.value: flag for flag in ORDERINGS}
_FUNCLETS = ("catchswitch", "catchpad", "cleanuppad", "catchret", "cleanupret")
_EXPLICIT_TYPES = re.compile(r"source_filename|(?:load|getelementptr(?: inbounds)?) \(?(?:[^,\s]+|\[[^,\n*]*\]), ")


class InstructionReader(AttributeReader):
    def __init__(self, text: str, file: str) -> None:
        super().__init__(text, file)
        self.blocks: dict[str, Block] = {}
        self.forward_blocks: dict[str, tuple[int, int]] = {}
        self.block = Block()
        self.personality: Value | None = None
        readers: dict[Op, Callable[[Op], Inst]] = {
            **dict.fromkeys(OPERATIONS, self.parse_operation),
            **dict.fromkeys(BINARY, self._parse_binary),
            **dict.fromkeys(opcodes.CASTS, self.parse_cast),
            **dict.fromkeys(opcodes.CALLS, self._parse_call),
            Op.ICMP: self._parse_compare,
            Op.FCMP: self._parse_compare,
            Op.GETELEMENTPTR: self.parse_getelementptr,
            Op.PHI: self._parse_phi,
            Op.ALLOCA: self._parse_alloca,
            Op.LOAD: self._parse_load,
            Op.STORE: self._parse_store,
            Op.FENCE: self._parse_fence,
            Op.ATOMICRMW: self._parse_atomicrmw,
            Op.CMPXCHG: self._parse_cmpxchg,
            Op.VA_ARG: self._parse_va_arg,
            Op.LANDINGPAD: self._parse_landingpad,
            Op.BR: self._parse_br,
            Op.SWITCH: self._parse_switch,
            Op.INDIRECTBR: self._parse_indirectbr,
            Op.RET: self._parse_ret,
            Op.RESUME: lambda op: Inst(VOID, op, [self.parse_operand()]),
            Op.UNREACHABLE: lambda op: Inst(VOID, op, []),
        }
        self.readers = {op.mnemonic: partial(read, op) for op, read in readers.items()}
        self.readers |= {name: partial(self._reject_funclet, name) for name in _FUNCLETS}
        self._after_call = frozenset((*self.readers, *PREFIXES, "to", "uselistorder"))

    def get_block(self, token: str) -> Block:
        block = self.blocks.get(token)
        if block is None:
            if token[0] != "%":
                raise self.make_syntax_error(token, "the name of a block")
            name = canonicalize_name(token)
            block = self.blocks.get(name)
            if block is None:
                block = self.blocks[name] = Block(get_bare_name(name))
                self.forward_blocks[name] = self.get_position()
        return block

    def _parse_label(self) -> Block:
        if (token := self.pop()) != "label":
            raise self.make_syntax_error(token, "'label'")
        return self.get_block(self.pop())

    def _parse_labels(self) -> list[Block]:
        self.expect("[")
        labels: list[Block] = []
        while not self.accept("]"):
            if labels:
                self.expect(",")
            labels.append(self._parse_label())
        return labels

    def _parse_next_operand(self) -> Value:
        if (token := self.pop()) != ",":
            raise self.make_syntax_error(token, "','")
        return self.parse_operand()

    def _parse_binary(self, op: Op) -> Inst:
        first = self.parse_operand()
        if (token := self.pop()) != ",":
            raise self.make_syntax_error(token, "','")
        return Inst(first.type, op, [first, self.parse_value(first.type)])

    def _parse_compare(self, op: Op) -> Inst:
        predicate = self.parse_predicate(op)
        inst = self._parse_binary(op)
        inst.type, inst.aux = get_comparison_type(inst.type), predicate
        return inst

    def _parse_phi(self, op: Op) -> Inst:
        tokens, pop = self.tokens, self.pop
        type = self.parse_sized_type()
        incoming: dict[Block, Value] = {}
        while tokens[-1] == "[":
            pop()
            value = self.parse_value(type)
            if (token := pop()) != ",":
                raise self.make_syntax_error(token, "','")
            incoming[self.get_block(pop())] = value
            if (token := pop()) != "]":
                raise self.make_syntax_error(token, "']'")
            if tokens[-1] != "," or tokens[-2] != "[":
                break
            pop()
        return Inst(type, op, list(incoming.values()), None, list(incoming))

    def _parse_alloca(self, op: Op) -> Inst:
        type = self.parse_sized_type()
        has_count = self.tokens[-1] == "," and self.starts_type(self.tokens[-2])
        return Inst(PTR, op, [self._parse_next_operand() if has_count else const(I32, 1)], type)

    def _parse_load(self, op: Op) -> Inst:
        self.pointee = None
        type = self.parse_type()
        if self.pointee and self.tokens[-1] != ",":  # Before LLVM 3.7 only the pointer's type was written.
            inst = Inst(self.check_sized(self.pointee), op, [self.parse_value(type)])
        else:
            inst = Inst(type, op, [self._parse_next_operand()])
        return inst if self.tokens[-1][0] == "," else self._parse_orderings(inst)

    def _parse_store(self, op: Op) -> Inst:
        inst = Inst(VOID, op, [self.parse_operand(), self._parse_next_operand()])
        return inst if self.tokens[-1][0] == "," else self._parse_orderings(inst)

    def _parse_orderings(self, inst: Inst) -> Inst:
        if self.accept("syncscope"):
            self.parse_bracketed()
        self.accept("singlethread")
        while self.tokens[-1] in _ORDERINGS and len(inst.flags) < 2:
            inst.flags += (_ORDERINGS[self.pop()],)
        return inst

    def _parse_fence(self, op: Op) -> Inst:
        return self._parse_orderings(Inst(VOID, op, []))

    def _parse_atomicrmw(self, op: Op) -> Inst:
        operation = self.pop()
        args = [self.parse_operand(), self._parse_next_operand()]
        return self._parse_orderings(Inst(args[1].type, op, args, operation))

    def _parse_cmpxchg(self, op: Op) -> Inst:
        args = [self.parse_operand(), self._parse_next_operand(), self._parse_next_operand()]
        inst = self._parse_orderings(Inst(types.struct((args[1].type, I1)), op, args))
        if len(inst.flags) == 2:
            return inst
        # Before LLVM 3.5 there was one ordering, and the result was only the old value.
        inst.flags = (Flag.SEQ_CST, Flag.SEQ_CST)
        self.block.insts.append(inst)
        return Inst(args[1].type, Op.EXTRACTVALUE, [inst], (0,))

    def _parse_va_arg(self, op: Op) -> Inst:
        address = self.parse_operand()
        self.expect(",")
        return Inst(self.parse_sized_type(), op, [address])

    def _parse_landingpad(self, op: Op) -> Inst:
        inst = Inst(self.parse_sized_type(), op, [])
        if self.accept("personality"):  # It moved to the function in LLVM 3.7.
            self.personality = self.parse_operand()
        if self.accept("cleanup"):
            inst.flags = (Flag.CLEANUP,)
        while self.accept("catch") or self.accept("filter"):
            inst.args.append(self.parse_operand())
        return inst

    def _reject_funclet(self, op: str) -> Inst:
        hint = "build for a Linux triple, or with ll2js-c++, and without -fwasm-exceptions"
        raise self.make_error(f"{op} belongs to Windows' and WebAssembly's own exceptions", "unsupported", hint=hint)

    def _parse_br(self, op: Op) -> Inst:
        if self.tokens[-1] == "label":
            return Inst(VOID, op, [], None, [self._parse_label()])
        condition = self.parse_operand()
        self.expect(",")
        if_true = self._parse_label()
        self.expect(",")
        return Inst(VOID, op, [condition], None, [if_true, self._parse_label()])

    def _parse_switch(self, op: Op) -> Inst:
        value = self.parse_operand()
        self.expect(",")
        inst = Inst(VOID, op, [value], [], [self._parse_label()])
        self.expect("[")
        while not self.accept("]"):
            case = self.parse_operand()
            if not isinstance(case, Const) or case.type is not value.type:
                raise self.make_error(f"a case must be a constant {value.type}", "invalid")
            self.expect(",")
            inst.cases.append(case.bits)
            inst.targets.append(self._parse_label())
        return inst

    def _parse_indirectbr(self, op: Op) -> Inst:
        address = self.parse_operand()
        self.expect(",")
        return Inst(VOID, op, [address], None, self._parse_labels())

    def _parse_ret(self, op: Op) -> Inst:
        type = self.parse_type()
        return Inst(VOID, op, [] if type is VOID else [self.parse_value(type)])

    def _parse_call(self, op: Op) -> Inst:
        convention = self.parse_convention()
        result_attributes = self.parse_attributes()
        result_attributes.pop("addrspace", None)
        declared_type, pointee = self.parse_type_and_pointee()
        args = [self.parse_value(PTR)]
        params = self._parse_arguments(args)
        argument_types = tuple([arg.type for arg in args[1:]])
        if (
            pointee
            and pointee.kind == "function"
            and _accepts_arguments(pointee, argument_types)
            and self._has_callee_pointer_types
        ):
            declared_type = pointee
        if declared_type.kind != "function":
            declared_type = types.function(declared_type, argument_types)
        elif not _accepts_arguments(declared_type, argument_types):
            raise self.make_error(f"the argument types do not match the function type {declared_type}", "invalid")
        info = CallInfo(declared_type, params if any(params) else [], result_attributes, {}, convention)
        self.parse_function_attributes(info.attributes, self._after_call)
        if self.tokens[-1] == "[":  # Operand bundles only carry hints.
            self.parse_bracketed()
        inst = Inst(declared_type.result, op, args, info)
        if op is not Op.CALL:
            self.expect("to")
            inst.targets = [self._parse_label()]
            if op is Op.INVOKE:
                self.expect("unwind")
            inst.targets += [self._parse_label()] if op is Op.INVOKE else self._parse_labels()
        return inst

    def _parse_arguments(self, args: list[Value]) -> list[Attributes]:
        self.expect("(")
        params: list[Attributes] = []
        token = self.pop() if self.tokens[-1] == ")" else ","
        while token == ",":
            if self.tokens[-1] == "...":  # A musttail call forwards its variable arguments.
                self.pop()
            else:
                self.pointee = None
                type = self.parse_type()
                params.append(self.parse_attributes(self.pointee))
                args.append(self.parse_value(type))
            token = self.pop()
        if token != ")":
            raise self.make_syntax_error(token, "',' or ')'")
        return params

    @cached_property
    def _has_callee_pointer_types(self) -> bool:
        """In `call void ()* @f()` the type is the callee's before LLVM 3.7, and the result's from then on."""
        return not _EXPLICIT_TYPES.search(self.text)


def _accepts_arguments(signature: Type, argument_types: tuple[Type, ...]) -> bool:
    params = signature.params
    return params == (argument_types[: len(params)] if signature.variadic else argument_types)
