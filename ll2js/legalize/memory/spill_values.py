"""Spill values to the stack frame when more are live at once than an engine allows local variables.

%x = call i32 @f()                 %x = call i32 @f()
... thousands of others ...   =>   store i32 %x, ptr %slot
call void @g(i32 %x)               ...
                                   call void @g(i32 (load i32, ptr %slot))
"""

from itertools import accumulate

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, PTR
from ll2js.ir.values import Function, Inst, Module, Value, const
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.materialize import materialize_at_uses

_MAX_LIVE_VALUES = 1000
_MAX_UNSPILLED_RANGE = 200
"""A value that is last used within this many instructions stays in a variable."""


def run(module: Module, function: Function, options: Options) -> None:
    if sum(len(block.insts) for block in function.blocks) <= _MAX_LIVE_VALUES:
        return
    sort_blocks(function)
    positions: dict[Value, int] = {inst: index for index, inst in enumerate(function.iterate_instructions())}
    last_use: dict[Value, int] = {}
    for inst in function.iterate_instructions():
        for index, arg in enumerate(inst.args):
            if type(arg) is Inst and arg.op is not Op.ALLOCA:
                last_use[arg] = max(
                    last_use.get(arg, 0), positions[inst.targets[index].insts[-1] if inst.op is Op.PHI else inst]
                )
    long_lived = [value for value, end in last_use.items() if end - positions[value] > _MAX_UNSPILLED_RANGE]
    live_count_deltas = [0] * len(positions)
    for value in long_lived:
        live_count_deltas[positions[value]] += 1
        live_count_deltas[last_use[value]] -= 1
    if max(accumulate(live_count_deltas)) > _MAX_LIVE_VALUES:
        _demote_to_stack(module, function, long_lived)


def _demote_to_stack(module: Module, function: Function, values: list[Value]) -> None:
    slots = {
        value: Inst(PTR, Op.ALLOCA, [const(I32, 1)], value.type, align=module.layout.get_alignment(value.type))
        for value in values
    }
    materialize_at_uses(module, function, slots, lambda builder, value: builder.load(value.type, slots[value]))
    for block in function.blocks:
        insts, block.insts = block.insts, []
        builder = Builder(module, function, block)
        for phi in block.phis:
            if phi in slots:
                builder.store(phi, slots[phi])
        for inst in insts:
            block.insts.append(inst)
            if inst in slots:
                builder.store(inst, slots[inst])
    function.blocks[0].insts[:0] = slots.values()
