"""Compute a value again at each of its uses."""

from collections.abc import Callable, Container

from ll2js.ir.builder import Builder
from ll2js.ir.values import Block, Function, Inst, Module, Value


def materialize_at_uses(
    module: Module, function: Function, values: Container[Value], emit_value: Callable[[Builder, Value], Value]
) -> None:
    """Replace each use of one of `values` in `function` by the code that `emit_value` builds just before it.

    For a phi, that is at the end of the predecessor. `module` is the function's.
    """
    phi_uses: dict[Block, list[tuple[Inst, int]]] = {}
    for phi in (phi for block in function.blocks for phi in block.phis):
        for index, arg in enumerate(phi.args):
            if arg in values:
                phi_uses.setdefault(phi.incoming_blocks[index], []).append((phi, index))
    for block in function.blocks:
        insts, block.insts = block.insts, []
        builder = Builder(module, function, block)
        for inst in insts:
            uses = [(inst, index) for index, arg in enumerate(inst.args) if arg in values]
            for user, index in uses + phi_uses.get(block, []) if inst is insts[-1] else uses:
                user.args[index] = emit_value(builder, user.args[index])
            block.insts.append(inst)
