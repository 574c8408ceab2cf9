"""Split the long blocks of an oversized function into chains, so that `outline` can extract their tails.

a: ... 5,000 instructions ...   =>   a: ... 1,000 instructions ...; br %a.1
                                     a.1: ...
"""

from ll2js.analysis.cost_model import CostModel
from ll2js.emit.prepare.engine_limits import MAX_BLOCK_SIZE, MAX_FUNCTION_SIZE
from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID
from ll2js.ir.values import Block, Function, Inst, Module
from ll2js.options import Options
from ll2js.transform.rewrite import retarget_phis

_MIN_INSTRUCTIONS = 64
"""Fewer cannot reach `MAX_BLOCK_SIZE`."""


def run(module: Module, function: Function, options: Options) -> None:
    model = CostModel(options.target)
    large_blocks = [
        block
        for block in function.blocks
        if len(block.insts) > _MIN_INSTRUCTIONS and model.estimate_block_size(block) > MAX_BLOCK_SIZE
    ]
    if large_blocks and sum(map(model.estimate_block_size, function.blocks)) > MAX_FUNCTION_SIZE:
        for block in large_blocks:
            _split_block(function, block, model)


def _split_block(function: Function, block: Block, model: CostModel) -> None:
    insts, block.insts = block.insts, []
    current, size = block, 0
    for inst in insts:
        # The loads of a call's extra result words must stay beside the call.
        if size > MAX_BLOCK_SIZE and inst.op is not Op.HEAP_LOAD and inst is not insts[-1]:
            function.blocks.append(Block())
            current.insts.append(Inst(VOID, Op.BR, [], targets=[function.blocks[-1]]))
            current, size = function.blocks[-1], 0
        current.insts.append(inst)
        size += model.estimate_inst_size(inst)
    for successor in dict.fromkeys(current.successors):
        retarget_phis(successor, block, current)
