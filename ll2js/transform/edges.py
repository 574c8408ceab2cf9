"""Give an edge of the control-flow graph a block of its own."""

from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID
from ll2js.ir.values import Block, Function, Inst
from ll2js.transform.rewrite import retarget_phis


def get_edge_block(function: Function, source: Block, target: Block) -> Block:
    """A block of `function` that runs exactly when control passes from `source` to `target`. It may be `source`."""
    if len(source.successors) == 1:
        return source
    edge_block = Block(insts=[Inst(VOID, Op.BR, [], targets=[target])])
    function.blocks.append(edge_block)
    source.insts[-1].targets = [edge_block if block is target else block for block in source.successors]
    retarget_phis(target, source, edge_block)
    return edge_block
