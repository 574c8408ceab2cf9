"""Replace and remove instructions. There are no use lists, so replacements are applied in one sweep."""

from collections.abc import Callable, Container

from ll2js.ir.builder import Builder
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Function, Inst, Module, Value


def replace_all_uses(function: Function, replacements: dict[Value, Value]) -> None:
    """Replace every use in `function` of each key of `replacements`. A replacement may itself be a key."""
    if not replacements:
        return
    if not replacements.keys().isdisjoint(replacements.values()):
        _compress_paths(replacements)
    is_unaffected, get = replacements.keys().isdisjoint, replacements.get
    for block in function.blocks:
        for insts in (block.phis, block.insts):
            for inst in insts:
                if not is_unaffected(inst.args):
                    inst.args = [get(arg, arg) for arg in inst.args]


def _compress_paths(replacements: dict[Value, Value]) -> None:
    for key, value in replacements.items():
        path = [key]
        while value in replacements:
            path.append(value)
            value = replacements[value]
        for link in path:
            replacements[link] = value


def retarget_phis(block: Block, old: Block, new: Block) -> None:
    """Replace the incoming block `old` by `new` in the phis of `block`."""
    for phi in block.phis:
        phi.incoming_blocks = [new if source is old else source for source in phi.incoming_blocks]


def expand_instructions(
    module: Module,
    function: Function,
    should_lower: Callable[[Inst], object],
    lower: Callable[[Builder, Inst], Value | None],
) -> None:
    """Replace each instruction of `function` in `module` that `should_lower` accepts by the code that `lower` builds.

    `lower` returns the instruction's replacement, or None if it has no result. It may append the instruction itself,
    and may add blocks: the following instructions go to the builder's block. Phis are not visited.
    """
    replacements: dict[Value, Value] = {}
    for block in list(function.blocks):
        if not any(map(should_lower, block.insts)):
            continue
        insts, block.insts = block.insts, []
        successors = insts[-1].targets
        builder = Builder(module, function, block)
        for inst in insts:
            if not should_lower(inst):
                builder.block.insts.append(inst)
                continue
            builder.location = inst.location
            value = lower(builder, inst)
            if value is not None and value is not inst:
                replacements[inst] = value
        if builder.block is not block:
            for successor in dict.fromkeys(successors):
                retarget_phis(successor, block, builder.block)
    replace_all_uses(function, replacements)


def remove_dead_code(function: Function) -> None:
    """Remove the instructions of `function` that no side effect depends on.

    A volatile `load` counts as one, since `--checked` and signal polls instrument it later.
    """
    worklist = [
        inst
        for block in function.blocks
        for inst in block.insts
        if inst.op.has_side_effects or (inst.op is Op.LOAD and Flag.VOLATILE in inst.flags)
    ]
    live = set(worklist)
    for inst in worklist:
        for arg in inst.args:
            if type(arg) is Inst and arg not in live:
                live.add(arg)
                worklist.append(arg)
    retain_instructions(function, live)


def retain_instructions(function: Function, live: Container[Inst]) -> None:
    """Remove the instructions of `function` that are not in `live`."""
    for block in function.blocks:
        block.insts = [inst for inst in block.insts if inst in live]
        if block.phis:
            block.phis = [phi for phi in block.phis if phi in live]
