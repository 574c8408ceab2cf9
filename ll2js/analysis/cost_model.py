"""Estimate the size and the execution cost of word-form code, in bytes of V8's bytecode."""

from typing import NamedTuple

from ll2js.analysis.dominators import DominatorTree
from ll2js.analysis.suspension import may_suspend
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Inst, Param, Value

_BYTECODE_SIZES = {
    Op.HEAP_LOAD: 16,
    Op.HEAP_STORE: 16,
    Op.CALL_DIRECT: 22,
    Op.CALL_INDIRECT: 36,
    Op.ADD: 8,
    Op.SUB: 8,
    Op.MUL: 14,
    Op.SWITCH: 100,
    Op.BR: 6,
}
"""In a function that is large enough to need wide operands."""
_DEFAULT_SIZE = 7
_ALIGNMENT_CHECK_SIZE = 30
_DATA_VIEW_CALL_SIZE = 4
_SUSPENSION_SITE_SIZE = 24
"""The emitter adds a check and a path to resume by."""
_CALLEE_COST = 120
_CALL_SITE_SIZE, _INPUT_SIZE, _OUTPUT_SIZE = 60, 8, 36
_MAX_EXITS = 32
_PROHIBITIVE_SIZE = 1 << 16


class OutliningCost(NamedTuple):
    call_site_size: int
    call_overhead: int
    """The part of the call site that one call executes."""


class CostModel:
    def __init__(self, target: str) -> None:
        self._unproven_access_size = _ALIGNMENT_CHECK_SIZE if target == "asmjs" else _DATA_VIEW_CALL_SIZE

    def estimate_inst_size(self, inst: Inst) -> int:
        size = _BYTECODE_SIZES.get(inst.op, _DEFAULT_SIZE)
        if inst.op.is_call and may_suspend(inst):
            return size + _SUSPENSION_SITE_SIZE
        return size + self._unproven_access_size if Flag.MAY_BE_MISALIGNED in inst.flags else size

    def estimate_block_size(self, block: Block) -> int:
        return sum(map(self.estimate_inst_size, block.insts)) + sum(2 * len(phi.args) for phi in block.phis)

    def estimate_execution_cost(self, block: Block) -> int:
        """The cost of one execution of `block`, including a guess for each callee."""
        return sum(self.estimate_inst_size(inst) + _CALLEE_COST * inst.op.is_call for inst in block.insts)


def estimate_outlining_costs(dominators: DominatorTree) -> dict[Block, OutliningCost]:
    """For each block, the cost of replacing its subtree of `dominators` by a call."""
    subtree_inputs: dict[Block, set[Value]] = {}
    subtree_exits: dict[Block, set[Block]] = {}
    costs = {}
    for block in reversed(dominators.rpo_index):
        children = dominators.children[block]
        inputs = _merge_sets([subtree_inputs.pop(child) for child in children])
        exits = _merge_sets([subtree_exits.pop(child) for child in children])
        inputs.update(arg for inst in block.insts for arg in inst.args if type(arg) is Inst or type(arg) is Param)
        inputs.difference_update(block.insts)
        exits.update(block.successors)
        exits.difference_update(children)
        exits.discard(block)
        entry_size = _CALL_SITE_SIZE + _INPUT_SIZE * len(inputs)
        exit_sizes = (
            [_OUTPUT_SIZE * len(target.phis) + _DEFAULT_SIZE for target in exits]
            if len(exits) < _MAX_EXITS
            else [_PROHIBITIVE_SIZE]
        )
        costs[block] = OutliningCost(entry_size + sum(exit_sizes), entry_size + max(exit_sizes, default=0))
        inputs.difference_update(block.phis)
        subtree_inputs[block], subtree_exits[block] = inputs, exits
    return costs


def _merge_sets[T](sets: list[set[T]]) -> set[T]:
    """The union of `sets`, stored in the largest of them."""
    largest = max(sets, key=len, default=set())
    largest.update(*(other for other in sets if other is not largest))
    return largest
