"""The analyses of a reducible control-flow graph. No pass changes the graph in structured form, so they are cached."""

from functools import cached_property

from ll2js.analysis.block_frequency import estimate_block_frequencies
from ll2js.analysis.cfg import compute_cfg
from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.liveness import find_defining_blocks
from ll2js.analysis.loops import LoopInfo
from ll2js.ir.values import Block, Function, Inst, Value


class ControlFlow:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.dominators = DominatorTree(compute_cfg(function))
        self.loops = LoopInfo(self.dominators)

    @cached_property
    def frequencies(self) -> dict[Block, float]:
        return estimate_block_frequencies(self.function, self.loops)

    @cached_property
    def _defining_blocks(self) -> dict[Value, Block]:
        return find_defining_blocks(self.function)

    def get_defining_block(self, value: Value) -> Block:
        """The block of `value`, or the entry block if it is no instruction."""
        if type(value) is Inst and value not in self._defining_blocks:
            del self._defining_blocks
        return self._defining_blocks[value] if type(value) is Inst else self.function.blocks[0]


def get_control_flow(function: Function) -> ControlFlow:
    """The analyses of `function`, which is in structured form."""
    if not isinstance(flow := function.cached_control_flow, ControlFlow):
        flow = function.cached_control_flow = ControlFlow(function)
    return flow
