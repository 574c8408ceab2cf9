"""The dominator tree, by Cooper, Harvey and Kennedy's iterative algorithm."""

from bisect import bisect_right

from ll2js.analysis.cfg import ControlFlowGraph
from ll2js.ir.values import Block


class DominatorTree:
    def __init__(self, cfg: ControlFlowGraph) -> None:
        blocks = cfg.blocks
        self.predecessors = cfg.predecessors
        self.rpo_index = rpo_index = {block: index for index, block in enumerate(blocks)}
        """Each block's position in reverse postorder, which is also the order of the keys."""
        idoms = _compute_idoms([[rpo_index[source] for source in cfg.predecessors[block]] for block in blocks])
        self.idom = {block: blocks[idom] for block, idom in zip(blocks, idoms, strict=True)}
        """The immediate dominator. The entry block is its own."""
        self.children: dict[Block, list[Block]] = {block: [] for block in blocks}
        sizes = [1] * len(blocks)
        for index in range(len(blocks) - 1, 0, -1):
            sizes[idoms[index]] += sizes[index]
        starts, next_starts = [0] * len(blocks), [1] * len(blocks)
        for index in range(1, len(blocks)):
            idom = idoms[index]
            self.children[blocks[idom]].append(blocks[index])
            starts[index] = next_starts[idom]
            next_starts[idom] += sizes[index]
            next_starts[index] = starts[index] + 1
        self.subtree_span = {
            block: range(start, start + size) for block, start, size in zip(blocks, starts, sizes, strict=True)
        }
        """The positions of each block's subtree in a preorder walk."""

    def dominates(self, dominator: Block, block: Block) -> bool:
        """Whether every path from the entry to `block` passes through `dominator`."""
        return self.subtree_span[block].start in self.subtree_span[dominator]

    def find_dominating_child(self, ancestor: Block, block: Block) -> Block:
        """The child of `ancestor` that dominates `block`."""
        children, spans = self.children[ancestor], self.subtree_span
        return children[bisect_right(children, spans[block].start, key=lambda child: spans[child].start) - 1]

    def find_irreducible_entries(self) -> list[Block]:
        """The targets of the retreating edges that are not back edges. A reducible graph has none."""
        rpo_index = self.rpo_index
        return [
            block
            for block, sources in self.predecessors.items()
            for source in sources
            if rpo_index[source] >= rpo_index[block] and not self.dominates(block, source)
        ]

    def get_join_children(self, block: Block) -> list[Block]:
        """The children of `block` that have several predecessors."""
        return [child for child in self.children[block] if len(self.predecessors[child]) > 1]

    def compute_frontiers(self) -> dict[Block, list[Block]]:
        """Each block's dominance frontier."""
        frontiers: dict[Block, list[Block]] = {block: [] for block in self.rpo_index}
        for block, sources in self.predecessors.items():
            for runner in sources:
                while runner is not self.idom[block] and frontiers[runner][-1:] != [block]:
                    frontiers[runner].append(block)
                    runner = self.idom[runner]
        return frontiers


def _compute_idoms(predecessors: list[list[int]]) -> list[int]:
    """The immediate dominators of blocks that are numbered in reverse postorder."""
    idoms = [0] + [-1] * (len(predecessors) - 1)
    has_changed = True
    while has_changed:
        has_changed = False
        for index in range(1, len(predecessors)):
            idom = -1
            # In descending order, the running result climbs the tree once, not once for each predecessor.
            for source in reversed(predecessors[index]):
                if idoms[source] < 0:
                    continue
                if idom < 0:
                    idom = source
                while source != idom:
                    if source > idom:
                        source = idoms[source]
                    else:
                        idom = idoms[idom]
            if idoms[index] != idom:
                idoms[index] = idom
                has_changed = True
    return idoms
