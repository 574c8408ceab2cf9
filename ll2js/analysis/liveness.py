"""Liveness of SSA values, found by walking backwards from each value's uses to its definition."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from ll2js.analysis.cfg import compute_predecessors
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Function, Inst, Param, Value


class Use(NamedTuple):
    inst: Inst
    operand_index: int
    block: Block
    """Where the value must be available, which for a phi is the incoming block."""


def compute_live_in(function: Function) -> dict[Block, list[Value]]:
    """For each block of `function`, the parameters and instructions of other blocks that are live on entry to it."""
    predecessors, defining_blocks = compute_predecessors(function.blocks), find_defining_blocks(function)
    live_in: dict[Block, list[Value]] = {block: [] for block in function.blocks}
    for value, uses in find_non_local_uses(function, defining_blocks).items():
        for block in find_live_in_blocks(predecessors, uses, [defining_blocks.get(value)]):
            live_in[block].append(value)
    return live_in


def find_defining_blocks(function: Function) -> dict[Value, Block]:
    """The block of each instruction of `function`."""
    return {inst: block for block in function.blocks for inst in (*block.phis, *block.insts)}


def find_non_local_uses(function: Function, defining_blocks: dict[Value, Block]) -> dict[Value, list[Use]]:
    """The uses of each parameter and instruction of `function` outside its block in `defining_blocks`."""
    uses: dict[Value, list[Use]] = {}
    for block in function.blocks:
        for inst in (*block.phis, *block.insts):
            for index, arg in enumerate(inst.args):
                use_block = inst.incoming_blocks[index] if inst.op is Op.PHI else block
                if type(arg) in (Inst, Param) and defining_blocks.get(arg) is not use_block:
                    uses.setdefault(arg, []).append(Use(inst, index, use_block))
    return uses


def find_live_in_blocks(
    predecessors: dict[Block, list[Block]], uses: list[Use], defining_blocks: Container[Block | None]
) -> Iterator[Block]:
    """The blocks from which `predecessors` has a path to one of `uses` that avoids `defining_blocks`."""
    worklist = [use.block for use in uses]
    visited = set()
    while worklist:
        block = worklist.pop()
        if block not in visited and block not in defining_blocks:
            visited.add(block)
            worklist += predecessors[block]
            yield block
