"""Plan a path from the entry of a function through all its resume blocks, without making a loop irreducible.

The path traverses the dominator tree, and enters a subtree through a dispatch block: the header of each loop around a
target, and enough others to limit the nesting. Normal execution pays one test at each of them.
"""

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.loops import LoopInfo
from ll2js.ir.values import Block

_MAX_ROUTE_COUNT = 32
"""Each target of the path under one dispatch block nests the code before it in one more labelled statement."""


class Route(NamedTuple):
    """A resume block, and the dispatch blocks through which it is reached from the previous one, outermost first."""

    dispatch_blocks: list[Block]
    target: Block


def plan_routes(tree: DominatorTree, loops: LoopInfo, targets: Collection[Block]) -> list[Route]:
    """The routes that visit each of `targets` once, from the entry of the function of `tree` and `loops`."""
    entry, *blocks = tree.rpo_index
    dispatch_blocks = {entry, *loops.find_enclosing_headers(targets)}
    relays = list(_find_relay_blocks(tree, targets, dispatch_blocks))
    dispatch_blocks.update(relays, loops.find_enclosing_headers(relays))
    parents: dict[Block, Block] = {}
    children: dict[Block, list[Block]] = {block: [] for block in dispatch_blocks}
    for block in blocks:
        idom = tree.idom[block]
        parents[block] = idom if idom in dispatch_blocks else parents[idom]
        if block in dispatch_blocks or block in targets:
            children[parents[block]].append(block)
    routes: list[Route] = []
    entered: list[Block] = []
    stack = [entry]
    while stack:
        if (block := stack.pop()) in targets:
            routes.append(Route(entered, block))
            entered = []
        else:
            entered += [block] * (block is not entry)
            # Reverse postorder adds no cycle. The code after a loop comes last, so that it stays outside the loop.
            is_after_loop = partial(_is_outside_loop, loops, block)
            stack += sorted(children[block], key=is_after_loop)[::-1]
    return routes


def _is_outside_loop(loops: LoopInfo, dominator: Block, block: Block) -> bool:
    return loops.is_header(dominator) and loops.find_outermost_exited_loop(dominator, block) is not None


def _find_relay_blocks(tree: DominatorTree, targets: Collection[Block], dispatch_blocks: set[Block]) -> Iterator[Block]:
    """The blocks to add to `dispatch_blocks` so that each has few routes."""
    route_counts: dict[Block, int] = {}
    for block in reversed(tree.rpo_index):
        count = sum(route_counts[child] for child in tree.children[block])
        for child in sorted(tree.children[block], key=lambda child: -route_counts[child]):
            if count > _MAX_ROUTE_COUNT and route_counts[child] > 1 and child not in targets:
                yield child
                count -= route_counts[child] - 1
        route_counts[block] = 1 if block in dispatch_blocks else count + (block in targets)
