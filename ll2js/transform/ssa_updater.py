"""Restore SSA form after a pass has added edges."""

from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.liveness import find_defining_blocks, find_live_in_blocks, find_non_local_uses
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Const, Function, Inst, Param, Undef, Value
from ll2js.transform.block_order import sort_blocks


def get_value_key(value: Value) -> object:
    """A key that is equal for `value` and every other operand with the same value."""
    return (value.type, value.bits) if isinstance(value, Const) else value


def repair_ssa(function: Function) -> None:
    """Treat each value of `function` as a variable: give every use its reaching definition, or `undef`.

    Unreachable blocks are removed.
    """
    dominators = DominatorTree(sort_blocks(function))
    frontiers = dominators.compute_frontiers()
    defining_blocks = find_defining_blocks(function)
    for value, uses in find_non_local_uses(function, defining_blocks).items():
        defining_block = defining_blocks.get(value)
        dominates_uses = (
            all(dominators.dominates(defining_block, use.block) for use in uses)
            if defining_block
            else type(value) is Param
        )
        if dominates_uses:
            continue
        definitions = {defining_block: value} if defining_block else {}
        live_in = set(find_live_in_blocks(dominators.predecessors, uses, definitions))
        phis = []
        worklist = list(definitions)
        for block in worklist:
            for join in frontiers[block]:
                if join in live_in and join not in definitions:
                    definitions[join] = phi = Inst(value.type, Op.PHI, [], targets=list(dominators.predecessors[join]))
                    join.phis.append(phi)
                    phis.append(phi)
                    worklist.append(join)
        definitions.setdefault(function.blocks[0], value if type(value) is Param else Undef(value.type))
        for phi in phis:
            phi.args = [_find_reaching_definition(dominators, definitions, source) for source in phi.incoming_blocks]
        for use in uses:
            use.inst.args[use.operand_index] = _find_reaching_definition(dominators, definitions, use.block)


def _find_reaching_definition(dominators: DominatorTree, definitions: dict[Block, Value], block: Block) -> Value:
    """The nearest of `definitions` at or above `block` in the dominator tree. The result is cached there."""
    path = []
    while block not in definitions:
        path.append(block)
        block = dominators.idom[block]
    definitions.update(dict.fromkeys(path, definitions[block]))
    return definitions[block]
