"""Give every cycle a single entry, so that it can be emitted as a JavaScript loop.

    entry: br %c, %a, %b        entry: br %dispatch
    a: br %b               =>   dispatch: br (eq (phi ...), 0), %a, %b
    b: br %a                    a: br %b
                                b: br %dispatch

Most such cycles are ordinary loops into which a `switch` jumps once, as a resumable decoder does. So only the edges
from outside, and those to a header that breaks the cycle, go through the dispatch block. Inner cycles are treated in
the next round. Where no few headers break it, as in a state machine, every edge goes through the dispatch block.
"""

from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.scc import find_strongly_connected_components
from ll2js.emit.prepare.engine_limits import MAX_JOIN_CHILDREN
from ll2js.ir.values import Block, Function, Module
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.dispatch_block import insert_dispatch_block

type _Cycle = dict[Block, dict[Block, Block]]
"""For each entry, its predecessors inside the cycle, each with the entry that dominates it."""

_MAX_HEADERS = 3
_MAX_INNER_SHARE = 0.75
"""The share of a cycle's entries that one inner cycle may keep, which bounds the number of rounds."""
_MAX_DIRECT_ENTRIES = MAX_JOIN_CHILDREN * 3 // 4
"""An entry that keeps a direct edge is a join."""


def run(module: Module, function: Function, options: Options) -> None:
    while dominators := _find_dominators_if_cyclic(function):
        cycles = _find_irreducible_cycles(dominators)
        if not cycles:
            return
        for cycle in cycles:
            headers = _choose_headers(cycle)
            routed_sources = {
                entry: [
                    source
                    for source in dominators.predecessors[entry]
                    if not headers or entry in headers or source not in cycle[entry]
                ]
                for entry in (*headers, *cycle)
            }
            insert_dispatch_block(
                function, {entry: sources for entry, sources in routed_sources.items() if sources}, len(headers)
            )


def _find_dominators_if_cyclic(function: Function) -> DominatorTree | None:
    if len(function.blocks) < 3:
        return None
    cfg = sort_blocks(function)
    visited: set[Block] = set()
    for block in cfg.blocks:
        if not visited.issuperset(cfg.predecessors[block]):
            return DominatorTree(cfg)
        visited.add(block)
    return None


def _find_irreducible_cycles(dominators: DominatorTree) -> list[_Cycle]:
    """Each appears as a cycle among the children of one dominator, where each child represents its whole subtree."""
    cycles: list[_Cycle] = []
    for parent in dict.fromkeys(dominators.idom[block] for block in dominators.find_irreducible_entries()):
        origins = {
            child: {
                source: dominators.find_dominating_child(parent, source)
                for source in dominators.predecessors[child]
                if source is not parent
            }
            for child in dominators.children[parent]
        }
        for component in find_strongly_connected_components({child: origins[child].values() for child in origins}):
            if len(members := set(component)) > 1:
                cycles.append(
                    {
                        entry: {source: origin for source, origin in origins[entry].items() if origin in members}
                        for entry in sorted(component, key=dominators.rpo_index.__getitem__)
                    }
                )
    return cycles


def _choose_headers(cycle: _Cycle) -> list[Block]:
    """A few entries of `cycle` without which only smaller cycles remain, or none if there are no such entries."""
    edges = {entry: set(origins.values()) for entry, origins in cycle.items()}

    def measure_inner_cycles(header: Block) -> tuple[int, int]:
        """The entries of the largest cycle that remains without `header`, and those of all."""
        remaining = {entry: origins for entry, origins in edges.items() if entry is not header}
        sizes = [len(members) for members in find_strongly_connected_components(remaining) if len(members) > 1]
        return max(sizes, default=0), sum(sizes)

    headers: list[Block] = []
    while len(headers) < _MAX_HEADERS and len(cycle) <= _MAX_DIRECT_ENTRIES:
        headers.append(header := min(edges, key=measure_inner_cycles))
        if measure_inner_cycles(header)[0] <= _MAX_INNER_SHARE * len(cycle):
            return headers
        del edges[header]
    return []
