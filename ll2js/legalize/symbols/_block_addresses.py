"""Number the blocks whose address is taken, and turn `indirectbr` into a dense `switch`.

    indirectbr ptr %p, [label %a, label %b]   =>   switch i32 %p, label %b [1, label %a]

The many `indirectbr` of a threaded interpreter jump to one shared switch, which makes it an ordinary loop.
"""

from ll2js import abi
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, PTR
from ll2js.ir.values import Block, BlockAddress, Function, Module, Undef, Value, const
from ll2js.transform import ssa_updater
from ll2js.transform.emitters import emit_trap


class BlockNumbering:
    """The numbers of each function's blocks. They start at 1, because an address is never null."""

    def __init__(self) -> None:
        self._functions: dict[Function, dict[Block, int]] = {}

    def get_number(self, function: Function, block: Block) -> int:
        numbers = self._functions.setdefault(function, {})
        return numbers.setdefault(block, len(numbers) + 1)

    def get_address(self, value: BlockAddress) -> Value:
        return const(PTR, self.get_number(value.function, value.block))


def lower_branches(module: Module, function: Function, numbering: BlockNumbering) -> None:
    """Replace each `indirectbr` of `function` by a `switch` on the block numbers of `numbering`."""
    groups: dict[frozenset[Block], list[Block]] = {}
    for block in function.blocks:
        if block.insts[-1].op is Op.INDIRECTBR:
            groups.setdefault(frozenset(block.successors), []).append(block)
    for sources in groups.values():
        _emit_shared_switch(module, function, sources, numbering)


def _emit_shared_switch(module: Module, function: Function, sources: list[Block], numbering: BlockNumbering) -> None:
    """All `sources` have the same successors, so every value still dominates its uses afterwards."""
    targets = sorted(dict.fromkeys(sources[0].successors), key=lambda block: numbering.get_number(function, block))
    builder = Builder(module, function)
    shared = builder.block
    addresses: list[tuple[Value, Block]] = []
    for source in sources:
        branch = source.insts.pop()
        builder.block, builder.location = source, branch.location
        addresses.append((builder.resize(branch.args[0], I32), source))
        builder.jump(shared)
    builder.block = shared
    merged: dict[tuple[object, ...], Value] = {}
    for target in targets:
        for phi in target.phis:
            incoming = dict(zip(phi.incoming_blocks, phi.args, strict=True))
            values = [incoming.pop(source, Undef(phi.type)) for source in sources]
            key = tuple(map(ssa_updater.get_value_key, values))
            if key not in merged:
                is_uniform = len(set(key)) == 1
                merged[key] = (
                    values[0] if is_uniform else builder.phi(phi.type, list(zip(values, sources, strict=True)))
                )
            phi.incoming_blocks, phi.args = [*incoming, shared], [*incoming.values(), merged[key]]
    if not targets:
        emit_trap(builder, abi.TRAP_UNREACHABLE)
        return
    cases = [(numbering.get_number(function, block), block) for block in targets[:-1]]
    builder.switch(builder.phi(I32, addresses), targets[-1], cases)
