"""Read a function's body: blocks, value names, and the alignment and metadata after each instruction."""

from ll2js.ir.flags import Flags
from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID
from ll2js.ir.values import Block, Function, Inst, Location, Value
from ll2js.parse.instructions import PREFIXES, InstructionReader
from ll2js.parse.metadata import Attachments
from ll2js.parse.tokens import canonicalize_name, get_bare_name
from ll2js.parse.types import LABEL, METADATA

_NEEDS_ALIGNMENT = frozenset((Op.LOAD, Op.STORE, Op.ALLOCA))
_BLOCK_MARKER = Value(LABEL)
"""The scope entry of every block, since blocks and values share their names and numbers."""


class BodyReader(InstructionReader):
    def __init__(self, text: str, file: str) -> None:
        super().__init__(text, file)
        self.lines: list[int] | None = None
        """The line of each token of the chunk, when instructions are to be located in the text itself."""
        self.unaligned: list[Inst] = []
        self.debug_attachments: list[tuple[Inst | Function, str]] = []
        self.attachments: dict[Inst, Attachments] = {}
        """The attachments other than `!dbg`. Their nodes are read once the whole module is parsed."""
        self._alignments: dict[str, int] = {}
        """The value of each `, align N` token so far, which is the most frequent trailer."""
        self._trailers: dict[str, tuple[str, int, str]] = {}

    def get_location(self) -> Location | None:
        return Location(self.file, self.lines[self.get_position()[1]]) if self.lines else None

    def get_next_number(self) -> str:
        """The name of a value or block that is written without one."""
        last = next((name for name in reversed(self.scope) if name[1:].isdecimal()), None)
        return f"%{self.convert_natural(last[1:]) + 1}" if last else "%0"

    def bind_local(self, name: str, value: Value) -> None:
        if name in self.scope:
            raise self.make_error(f"{name} is defined twice", "invalid")
        self.scope[name] = value

    def parse_body(self, function: Function) -> None:
        self.expect("{")
        self.blocks = {}
        while not function.blocks or not self.accept("}"):
            if self.accept("uselistorder"):
                self.parse_operand()
                self.expect(",")
                self.parse_bracketed()
                continue
            name = canonicalize_name("%" + self.pop()[:-1]) if self.tokens[-1][-1] == ":" else self.get_next_number()
            self.bind_local(name, _BLOCK_MARKER)
            self.block = self.get_block(name)
            del self.forward_blocks[name]
            function.blocks.append(self.block)
            self._parse_instructions(self.block)
        for name, (_, position) in self.forward_references.items():
            raise self.make_error(f"{name} is not defined", "invalid", position)
        for name, position in self.forward_blocks.items():
            raise self.make_error(f"there is no block {name}", "invalid", position)

    def _parse_instructions(self, block: Block) -> None:
        tokens, pop, readers, scope, forward_references = (
            self.tokens,
            self.pop,
            self.readers,
            self.scope,
            self.forward_references,
        )
        insts, lines, flag_keywords = block.insts, self.lines, self.flag_keywords
        alignments = self._alignments
        location = None
        while True:
            op, name = pop(), ""
            if lines:
                location = self.get_location()
            if op[0] == "%":
                name = canonicalize_name(op) if op[-1] == '"' else op
                if name in scope:
                    raise self.make_error(f"{name} is defined twice", "invalid")
                if (token := pop()) != "=":
                    raise self.make_syntax_error(token, "'='")
                op = pop()
            flags: Flags = ()
            if op not in readers:
                if op in PREFIXES:
                    flags, op = (PREFIXES[op],), pop()
                if op not in readers:
                    is_block_end = op == "}" or op[-1] == ":"
                    raise self.make_syntax_error(
                        op, "a terminator such as 'ret' or 'br'" if is_block_end else "an instruction"
                    )
            if tokens[-1] in flag_keywords:
                flags += self.parse_flags()
            inst = readers[op]()
            if flags and inst.op.mnemonic == op:
                inst.flags = flags + inst.flags
            if name or inst.type is not VOID:
                name = name or self.get_next_number()
                if name in forward_references or inst.type is VOID:
                    inst = self._resolve_forward_reference(name, inst)
                scope[name] = inst
                inst.name = name[1:] if name[-1] != '"' else get_bare_name(name)
            if lines:
                inst.location = location
            while tokens[-1][0] == ",":
                if tokens[-1] in alignments:
                    inst.align = alignments[pop()]
                else:
                    self._apply_trailer(inst)
            if inst.op in _NEEDS_ALIGNMENT and not inst.align:
                self.unaligned.append(inst)
            if inst.op is Op.PHI:
                if insts:
                    raise self.make_error("a phi must come before the other instructions of its block", "invalid")
                block.phis.append(inst)
            elif inst.op is not Op.CALL or not self._is_debug_call(inst):
                insts.append(inst)
                if inst.op.is_terminator:
                    return

    @staticmethod
    def _is_debug_call(call: Inst) -> bool:
        """A call such as `llvm.dbg.value`, which takes metadata and returns void."""
        return call.type is VOID and len(call.args) > 1 and call.args[1].type is METADATA

    def _resolve_forward_reference(self, name: str, inst: Inst) -> Inst:
        """Copy the definition `inst` into the placeholder that earlier uses of `name` refer to."""
        if inst.type is VOID:
            raise self.make_error(f"{name} names an instruction that has no result", "invalid")
        placeholder, position = self.forward_references.pop(name)
        if placeholder.type is not inst.type:
            raise self.make_error(f"{name} is {inst.type}, not {placeholder.type}", "invalid", position)
        placeholder.op, placeholder.args, placeholder.aux = inst.op, inst.args, inst.aux
        placeholder.targets, placeholder.flags = inst.targets, inst.flags
        return placeholder

    def _apply_trailer(self, inst: Inst) -> None:
        token = self.pop()
        kind, alignment, node = self._trailers.get(token) or self.parse_trailer(token)
        if not kind:
            if alignment:
                inst.align = self._alignments[token] = alignment
        elif kind == "dbg":
            self.debug_attachments.append((inst, node))
        else:
            self.attachments[inst] = (*self.attachments.get(inst, ()), (kind, node))

    def parse_trailer(self, token: str) -> tuple[str, int, str]:
        """Parse from `token`: `, align 4` as ("", 4, ""), and `, !tbaa !7` as ("tbaa", 0, "!7")."""
        if token != ",":
            kind, argument = token[1:].split()
            read = ("", self.convert_alignment(argument), "") if kind == "align" else (kind[1:], 0, argument)
            self._trailers[token] = read
            return read
        if self.tokens[-1] == "addrspace":
            self.parse_address_space()
            return "", 0, ""
        token = self.pop()
        if token[0] != "!" or len(token) == 1:
            raise self.make_syntax_error(token, "'align' or metadata")
        return token[1:], 0, self.parse_metadata_text()
