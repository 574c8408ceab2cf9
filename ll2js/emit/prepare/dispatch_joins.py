"""Route the edges into very many sibling join blocks through one dispatch block, to limit the nesting of labels.

a: b: c: ... { ... break c ... } ... } ... }   =>   a: { ... label = 2; break a ... } switch (label) { ... }
"""

from ll2js.analysis.dominators import DominatorTree
from ll2js.emit.prepare.engine_limits import MAX_JOIN_CHILDREN
from ll2js.ir.values import Function, Module
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.dispatch_block import insert_dispatch_block


def run(module: Module, function: Function, options: Options) -> bool:
    """Return whether `function` has changed, and so may be irreducible."""
    if len(function.blocks) <= MAX_JOIN_CHILDREN:
        return False
    dominators = DominatorTree(sort_blocks(function))
    groups = [joins for joins in map(dominators.get_join_children, function.blocks) if len(joins) > MAX_JOIN_CHILDREN]
    for joins in groups:
        insert_dispatch_block(function, {join: dominators.predecessors[join] for join in joins})
    return bool(groups)
