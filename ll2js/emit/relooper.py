"""Turn a reducible control-flow graph into nested statements, after Ramsey's "Beyond Relooper".

A block with one forward predecessor is placed at that branch. Any other follows its immediate dominator, after a
labelled block that the branches break out of. The code after a loop is kept outside it.
"""

from typing import NamedTuple

import attrs

from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.loops import LoopInfo
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Inst

_MAX_INLINE_EXIT_SIZE = 3
"""In instructions. A short block that leaves the function may stay inside the loop that it exits."""


@attrs.define(eq=False)
class Body:
    """A block's statements, including its terminator if that has no successors."""

    block: Block


@attrs.define(eq=False)
class Copies:
    """The assignments to phis on an edge."""

    source: Block
    target: Block


class Jump(NamedTuple):
    target: Block
    is_backward: bool


@attrs.define(eq=False)
class If:
    """`body` never falls through: the other arm is whatever follows."""

    branch: Inst
    is_negated: bool
    body: list[Node]


@attrs.define(eq=False)
class Switch:
    switch: Inst
    cases: list[tuple[list[int], list[Node]]]
    default: list[Node]


@attrs.define(eq=False)
class Loop:
    header: Block
    body: list[Node]
    back_edge_count: int


@attrs.define(eq=False)
class Labelled:
    """Statements that may jump to `follower`, which comes next."""

    follower: Block
    body: list[Node]


Node = Body | Copies | Jump | If | Switch | Loop | Labelled


def structure_control_flow(
    dominators: DominatorTree, loops: LoopInfo, copy_edges: set[tuple[Block, Block]]
) -> list[Node]:
    """The nested form of the function with these `dominators` and `loops`. `copy_edges` have phis to assign."""
    return _Relooper(dominators, loops, copy_edges).build_sequence(next(iter(dominators.rpo_index)))


class _Relooper:
    def __init__(self, dominators: DominatorTree, loops: LoopInfo, copy_edges: set[tuple[Block, Block]]) -> None:
        self.dominators, self.rpo_index, self.loops, self.copy_edges = (
            dominators,
            dominators.rpo_index,
            loops,
            copy_edges,
        )
        self.join_followers: dict[Block, list[Block]] = {}
        self.loop_followers: dict[Block, list[Block]] = {}
        self.inline_blocks: set[Block] = set()
        for block in list(self.rpo_index)[1:]:
            idom = dominators.idom[block]
            forward_edge_count = len(dominators.predecessors[block]) - self._count_back_edges(block)
            is_short_exit = (
                forward_edge_count == 1 and not block.successors and len(block.insts) <= _MAX_INLINE_EXIT_SIZE
            )
            exited_loop = loops.find_outermost_exited_loop(idom, block)
            if exited_loop and not (is_short_exit and self.loop_followers.get(exited_loop)):
                self.loop_followers.setdefault(exited_loop, []).append(block)
            elif forward_edge_count > 1:
                self.join_followers.setdefault(idom, []).append(block)
            else:
                self.inline_blocks.add(block)
        self.jump_count = 0
        self.first_jumps: dict[Block, int] = {}

    def _count_back_edges(self, block: Block) -> int:
        if not self.loops.is_header(block):
            return 0
        return sum(self.rpo_index[source] >= self.rpo_index[block] for source in self.dominators.predecessors[block])

    def build_sequence(self, first: Block, source: Block | None = None) -> list[Node]:
        """The code from `first`, entered from `source`. It recurses only into nested statements."""
        nodes: list[Node] = []
        jump_counts: list[int] = []

        def append_node(node: Node) -> None:
            nodes.append(node)
            jump_counts.append(self.jump_count)

        def follow_edge(source: Block, target: Block) -> Block | None:
            if (source, target) in self.copy_edges:
                append_node(Copies(source, target))
            if self._is_placed_at_branch(source, target):
                return target
            self.jump_count += 1
            self.first_jumps.setdefault(target, self.jump_count)
            append_node(Jump(target, self.rpo_index[target] <= self.rpo_index[source]))
            return None

        followers: list[Block] = []
        block = follow_edge(source, first) if source else first
        # A loop's body starts with its header, which it does not enter by an edge.
        open_header = None if source else first
        while block or followers:
            if block is None:
                block = followers.pop()
                start = len(nodes)
                while start and jump_counts[start - 1] >= self.first_jumps[block]:
                    start -= 1
                labelled = Labelled(block, nodes[start:])
                del nodes[start:], jump_counts[start:]
                append_node(labelled)
            if self.loops.is_header(block) and block is not open_header:
                followers += reversed(self.loop_followers.get(block, ()))
                append_node(Loop(block, self.build_sequence(block), self._count_back_edges(block)))
                block = None
                continue
            followers += reversed(self.join_followers.get(block, ()))
            append_node(Body(block))
            terminator, targets = block.insts[-1], block.successors
            if terminator.op is Op.SWITCH:
                append_node(self._build_switch(block))
                block = None
            elif len(targets) == 2:
                is_negated = self._rank_arm(block, targets[1]) < self._rank_arm(block, targets[0])
                append_node(If(terminator, is_negated, self.build_sequence(targets[is_negated], block)))
                block = follow_edge(block, targets[not is_negated])
            else:
                block = follow_edge(block, targets[0]) if targets else None
        return nodes

    def _build_switch(self, block: Block) -> Switch:
        switch = block.insts[-1]
        default, *targets = switch.targets
        values: dict[Block, list[int]] = {}
        for value, target in zip(switch.cases, targets, strict=True):
            if target is not default:
                values.setdefault(target, []).append(value)
        cases = [(target_values, self.build_sequence(target, block)) for target, target_values in values.items()]
        return Switch(switch, cases, self.build_sequence(default, block))

    def _is_placed_at_branch(self, source: Block, target: Block) -> bool:
        return target in self.inline_blocks and self.rpo_index[source] < self.rpo_index[target]

    def _rank_arm(self, source: Block, target: Block) -> tuple[int, int, int]:
        """The arm with less code is the nested one, which keeps the depth logarithmic."""
        if not self._is_placed_at_branch(source, target):
            return 0, 0, -self.rpo_index[target]
        return len(self.dominators.subtree_span[target]), len(target.insts), -self.rpo_index[target]
