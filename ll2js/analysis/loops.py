"""The natural loops of a function. A cycle with several entries is not one."""

from collections.abc import Iterable

from ll2js.analysis.dominators import DominatorTree
from ll2js.ir.values import Block


class LoopInfo:
    """A loop is identified by its header."""

    def __init__(self, dominators: DominatorTree) -> None:
        rpo_index, predecessors = dominators.rpo_index, dominators.predecessors
        self.innermost_loop: dict[Block, Block] = {}
        """For each block that is in a loop. A header maps to itself."""
        self.parent_loop: dict[Block, Block] = {}
        union_parents: dict[Block, Block] = {}

        def find_representative(block: Block) -> Block:
            path = []
            while block in union_parents:
                path.append(block)
                block = union_parents[block]
            union_parents.update(dict.fromkeys(path, block))
            return block

        for header in reversed(rpo_index):
            worklist = [
                source
                for source in predecessors[header]
                if rpo_index[source] >= rpo_index[header] and dominators.dominates(header, source)
            ]
            if worklist:
                self.innermost_loop[header] = header
            while worklist:
                block = find_representative(worklist.pop())
                if block is not header:
                    union_parents[block] = header
                    (self.parent_loop if block in self.innermost_loop else self.innermost_loop)[block] = header
                    worklist += predecessors[block]

        self.depth: dict[Block, int] = {}
        for block in rpo_index:
            loop = self.innermost_loop.get(block)
            outer = self.parent_loop.get(block) if loop is block else loop
            self.depth[block] = (self.depth[outer] if outer else 0) + (loop is block)

    def is_header(self, block: Block) -> bool:
        return self.innermost_loop.get(block) is block

    def find_enclosing_headers(self, blocks: Iterable[Block]) -> set[Block]:
        """The headers of the loops that contain one of `blocks`."""
        headers: set[Block] = set()
        for block in blocks:
            header = self.innermost_loop.get(block)
            while header and header not in headers:
                headers.add(header)
                header = self.parent_loop.get(header)
        return headers

    def find_outermost_exited_loop(self, source: Block, target: Block) -> Block | None:
        """The outermost loop that contains `source` but not `target`, where `source` dominates `target`."""
        target_depth = self.depth[target] - self.is_header(target)
        exited, loop = None, self.innermost_loop.get(source)
        while loop and self.depth[loop] > target_depth:
            exited, loop = loop, self.parent_loop.get(loop)
        return exited


def find_loop_blocks(tree: DominatorTree, header: Block) -> set[Block]:
    """The blocks of the loop of `header` in `tree`, or none if it is not a loop header."""
    worklist = [source for source in tree.predecessors[header] if tree.dominates(header, source)]
    body = {header} if worklist else set()
    while worklist:
        if (block := worklist.pop()) not in body:
            body.add(block)
            worklist += tree.predecessors[block]
    return body
