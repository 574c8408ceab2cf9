"""Choose the blocks in which to compute a pure value that several blocks need, for the fewest expected executions."""

from collections.abc import Collection

from ll2js.analysis.control_flow import ControlFlow
from ll2js.ir.values import Block

_SHARING_BIAS = 1.3
"""One copy is smaller than several, so it may execute this many times as often as they do."""


def choose_placement(flow: ControlFlow, use_blocks: Collection[Block], earliest: Block) -> dict[Block, Block]:
    """For each of `use_blocks`, the dominator in `flow` that computes the value. `earliest` dominates them all."""
    if earliest in use_blocks:
        return dict.fromkeys(use_blocks, earliest)
    if len(use_blocks) == 1 and all(flow.loops.depth[block] == 0 for block in use_blocks):
        return {block: block for block in use_blocks}
    idom, frequencies = flow.dominators.idom, flow.frequencies
    costs = {earliest: 0.0}
    """The executions of the best placement in each block's subtree."""
    for block in use_blocks:
        while block not in costs:
            costs[block] = 0.0
            block = idom[block]
    order = sorted(costs, key=flow.dominators.rpo_index.__getitem__)
    copy_counts = dict.fromkeys(order, 0)
    selected: dict[Block, Block] = {}
    for block in reversed(order):
        cost, count = costs[block], copy_counts[block]
        if block in use_blocks or frequencies[block] < cost * (_SHARING_BIAS if count > 1 else 0.9):
            selected[block] = block
            cost, count = frequencies[block], 1
        if block is not earliest:
            costs[idom[block]] += cost
            copy_counts[idom[block]] += count
    for block in order[1:]:
        if idom[block] in selected:
            selected[block] = selected[idom[block]]
    return {block: selected[block] for block in use_blocks}
