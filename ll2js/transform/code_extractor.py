"""Extract a region, a subtree of the dominator tree, into a function of its own.

Values from outside become parameters. Only phis can use the region's values from outside, so the outputs of each exit
are the arguments of the phis that it reaches. With one exit, the first output is the result; otherwise the result
is the index of the exit. Other inputs and outputs pass through `abi.OUTLINED`.
"""

from typing import NamedTuple

from ll2js import abi
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, VOID
from ll2js.ir.values import Block, Function, Inst, Param, Value
from ll2js.ir.word_builder import ZERO, WordBuilder, word_const
from ll2js.transform.rewrite import replace_all_uses

_MAX_PARAMS = 100


class PhiEditor:
    """Holds phis as dicts while they are edited. Thousands of regions can exit to one phi, and each changes little."""

    def __init__(self) -> None:
        self._incoming: dict[Inst, dict[Block, Value]] = {}

    def get_incoming(self, phi: Inst) -> dict[Block, Value]:
        """The editable arguments of `phi`, by incoming block."""
        if phi not in self._incoming:
            self._incoming[phi] = dict(zip(phi.incoming_blocks, phi.args, strict=True))
        return self._incoming[phi]

    def commit_blocks(self, blocks: list[Block]) -> None:
        """Write the edits back to the phis of `blocks`."""
        for phi in (phi for block in blocks for phi in block.phis if phi in self._incoming):
            incoming = self._incoming.pop(phi)
            phi.args, phi.incoming_blocks = list(incoming.values()), list(incoming)


class ExtractedRegion(NamedTuple):
    function: Function
    continuations: list[Block]
    """The new blocks that follow the call, one for each exit."""


class _Exit:
    """The edges from the region to one block outside it, or the region's returns if `target` is None."""

    def __init__(self, target: Block | None, sources: list[Block], defined: set[Value], phis: PhiEditor) -> None:
        self.target, self.sources = target, sources
        self.operands: list[list[Value]] = []
        """For each phi of the target, or for the result, its value on each edge."""
        for phi in target.phis if target else ():
            self.operands.append([phis.get_incoming(phi)[source] for source in sources])
        if not target and sources[0].insts[-1].args:
            self.operands.append([source.insts[-1].args[0] for source in sources])
        self.outputs = [
            values
            for values in self.operands
            if values[0] in defined or any(value is not values[0] for value in values)
        ]
        """The operands that the caller does not already have."""


def extract_region(function: Function, blocks: list[Block], name: str, phis: PhiEditor) -> ExtractedRegion | None:
    """Move `blocks` of `function` into a new function called `name`, or return None if too many values would cross.

    The root, `blocks[0]`, stays in `function` and holds the call, so that no edge into it changes. The caller removes
    the other blocks, and commits `phis`.
    """
    phis.commit_blocks(blocks)
    extractor = _Extractor(blocks, phis)
    slot_counts = (len(extractor.inputs) - _MAX_PARAMS, *(len(exit.outputs) for exit in extractor.exits))
    if max(slot_counts) > abi.OUTLINED_SLOTS:
        return None
    callee = extractor.build_callee(name)
    callee.location = function.location
    return ExtractedRegion(callee, extractor.build_call_site(callee))


class _Extractor:
    def __init__(self, blocks: list[Block], phis: PhiEditor) -> None:
        self.blocks, self.root, self.members, self.phis = blocks, blocks[0], set(blocks), phis
        defined: set[Value] = {inst for block in blocks for insts in (block.phis, block.insts) for inst in insts}
        self.exits = self._find_exits(defined)
        self.inputs = self._find_inputs(defined)
        self.returns_output = len(self.exits) == 1 and bool(self.exits[0].outputs)
        self.builder = WordBuilder()
        self.builder.location = self.root.insts[0].location

    def _find_exits(self, defined: set[Value]) -> list[_Exit]:
        sources: dict[Block | None, dict[Block, None]] = {}
        for block in self.blocks:
            for target in (None,) if block.insts[-1].op is Op.RET else block.successors:
                if target not in self.members:
                    sources.setdefault(target, {})[block] = None
        return [_Exit(target, list(blocks), defined, self.phis) for target, blocks in sources.items()]

    def _find_inputs(self, defined: set[Value]) -> list[Value]:
        used = [arg for block in self.blocks for inst in block.insts for arg in inst.args]
        for phi in (phi for block in self.blocks for phi in block.phis):
            used += (arg for arg, source in zip(phi.args, phi.incoming_blocks, strict=True) if source in self.members)
        used += (value for exit in self.exits for values in exit.outputs for value in values)
        external = (value for value in used if isinstance(value, Inst | Param) and value not in defined)
        return [*self.root.phis, *dict.fromkeys(external)]

    def build_callee(self, name: str) -> Function:
        builder, root, inputs, exits = self.builder, self.root, self.inputs, self.exits
        result = exits[0].outputs[0][0].type if self.returns_output else I32 if len(exits) > 1 else VOID
        callee = Function(name=name, result=result, linkage="internal")
        callee.params = [Param(value.type, getattr(value, "name", "")) for value in inputs[:_MAX_PARAMS]]
        entry, header = Block(insts=builder.start_block()), Block(root.name, insts=root.insts)
        received = [*callee.params, *builder.load_slots(abi.OUTLINED, inputs[_MAX_PARAMS:])]
        replacements = dict(zip(inputs, received, strict=True))
        builder.emit(Op.BR, VOID).targets = [header]
        callee.blocks = [entry, header, *self.blocks[1:]]

        for phi in root.phis:
            incoming = {entry: replacements[phi]}
            for arg, source in zip(phi.args, phi.incoming_blocks, strict=True):
                if source in self.members:
                    incoming[source] = arg
                    del self.phis.get_incoming(phi)[source]
            header.phis.append(Inst(phi.type, Op.PHI, list(incoming.values()), targets=list(incoming)))
            replacements[phi] = header.phis[-1]
        for block in callee.blocks:
            for phi in block.phis:
                phi.incoming_blocks = [header if source is root else source for source in phi.incoming_blocks]

        new_targets: dict[Block | None, Block] = {root: header}
        for index, exit in enumerate(exits):
            sources = [header if source is root else source for source in exit.sources]
            new_targets[exit.target] = epilogue = Block(insts=builder.start_block())
            epilogue.phis = [
                Inst(values[0].type, Op.PHI, list(values), targets=list(sources)) for values in exit.outputs
            ]
            builder.store_slots(abi.OUTLINED, epilogue.phis[self.returns_output :])
            returned = epilogue.phis[0] if self.returns_output else word_const(index)
            builder.emit(Op.RET, VOID, *([] if result is VOID else [returned]))
        for block in callee.blocks[1:]:
            terminator = block.insts[-1]
            if terminator.op is Op.RET:
                terminator.op, terminator.args, terminator.targets = Op.BR, [], [new_targets[None]]
            else:
                terminator.targets = [new_targets.get(target, target) for target in terminator.targets]
        callee.blocks += (new_targets[exit.target] for exit in exits)
        replace_all_uses(callee, replacements)
        return callee

    def build_call_site(self, callee: Function) -> list[Block]:
        builder, exits = self.builder, self.exits
        self.root.insts = builder.start_block()
        builder.store_slots(abi.OUTLINED, self.inputs[_MAX_PARAMS:])
        call = builder.emit(Op.CALL_DIRECT, callee.result, *self.inputs[:_MAX_PARAMS], aux=callee)
        continuations = [Block() for _ in exits]
        if exits:
            switch = builder.emit(Op.SWITCH, VOID, call if len(exits) > 1 else ZERO, aux=list(range(1, len(exits))))
            switch.targets = list(continuations)
        else:
            builder.emit(Op.UNREACHABLE, VOID)
        for exit, continuation in zip(exits, continuations, strict=True):
            continuation.insts = builder.start_block()
            slots = builder.load_slots(abi.OUTLINED, [values[0] for values in exit.outputs[self.returns_output :]])
            outputs = dict(zip(map(id, exit.outputs), [call] * self.returns_output + slots, strict=True))
            operands = [outputs.get(id(values), values[0]) for values in exit.operands]
            if exit.target is None:
                builder.emit(Op.RET, VOID, *operands)
                continue
            builder.emit(Op.BR, VOID).targets = [exit.target]
            for phi, value in zip(exit.target.phis, operands, strict=True):
                incoming = self.phis.get_incoming(phi)
                for source in exit.sources:
                    del incoming[source]
                incoming[continuation] = value
        return continuations
