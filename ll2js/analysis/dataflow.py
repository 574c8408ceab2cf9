"""The worklist solver for monotone dataflow problems."""

from collections.abc import Callable, Iterable


def solve_dataflow[Node, Fact](
    facts: dict[Node, Fact],
    transfer: Callable[[Node], Iterable[tuple[Node, Fact]]],
    join: Callable[[Fact, Fact], Fact],
) -> dict[Node, Fact]:
    """Update `facts` in place to the least fixed point above them, and return them.

    A node that is absent from `facts` has the lattice's bottom. `transfer` gives the facts that the current fact of a
    node implies for other nodes, and `join` merges two facts of one node. Nodes may be values or blocks, and facts
    may flow in either direction. The last node of `facts` is visited first.
    """
    worklist = dict.fromkeys(facts)
    while worklist:
        for node, fact in transfer(worklist.popitem()[0]):
            old = facts.get(node)
            new = fact if old is None else join(old, fact)
            if new != old:
                facts[node] = new
                worklist[node] = None
    return facts
