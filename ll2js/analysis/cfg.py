"""The order and the predecessors of a function's blocks."""

from collections.abc import Iterable

import attrs

from ll2js.ir.values import Block, Function


@attrs.frozen
class ControlFlowGraph:
    blocks: list[Block]
    """The reachable blocks in reverse postorder: each precedes its successors, except along back edges."""
    predecessors: dict[Block, list[Block]]


def compute_cfg(function: Function) -> ControlFlowGraph:
    """The graph of the reachable blocks of `function`."""
    entry = function.blocks[0]
    blocks, visited = [], {entry}
    stack = [(entry, reversed(entry.insts[-1].targets))]
    while stack:
        for successor in stack[-1][1]:
            if successor not in visited:
                visited.add(successor)
                stack.append((successor, reversed(successor.insts[-1].targets)))
                break
        else:
            blocks.append(stack.pop()[0])
    blocks.reverse()
    return ControlFlowGraph(blocks, compute_predecessors(blocks))


def compute_predecessors(blocks: Iterable[Block]) -> dict[Block, list[Block]]:
    """The predecessors of each of `blocks`, each listed once, in the order of `blocks`."""
    predecessors: dict[Block, list[Block]] = {block: [] for block in blocks}
    for block in predecessors:
        for successor in block.insts[-1].targets:
            sources = predecessors[successor]
            if not sources or sources[-1] is not block:
                sources.append(block)
    return predecessors
