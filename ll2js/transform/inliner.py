"""Replace direct calls by copies of their callees, in linked form."""

from collections.abc import Container

import attrs

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID
from ll2js.ir.values import Block, Function, Inst, Module, Undef, Value
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.rewrite import expand_instructions


def inline_call_sites(module: Module, caller: Function, calls: Container[Inst]) -> None:
    """Inline `calls` in `caller` of `module`. No callee may be `caller`, or have a stack frame."""
    expand_instructions(module, caller, calls.__contains__, _copy_callee)
    sort_blocks(caller)


def _copy_callee(builder: Builder, call: Inst) -> Value | None:
    callee = call.args[0]
    assert isinstance(callee, Function)
    values: dict[Value, Value] = dict(zip(callee.params, call.args[1:], strict=True))
    blocks = {block: builder.block if block is callee.blocks[0] else builder.new_block() for block in callee.blocks}
    copies: list[Inst] = []
    for block, block_copy in blocks.items():
        for originals, destination in ((block.phis, block_copy.phis), (block.insts, block_copy.insts)):
            for inst in originals:
                values[inst] = copy = _copy_instruction(inst, blocks)
                destination.append(copy)
                copies.append(copy)
    for copy in copies:
        copy.args = [values.get(arg, arg) for arg in copy.args]

    returning = [block for block in blocks.values() if block.insts[-1].op is Op.RET]
    results = [(result, block) for block in returning for result in block.insts[-1].args]
    builder.block = builder.new_block()
    for block in returning:
        block.insts[-1] = Inst(VOID, Op.BR, [], targets=[builder.block], location=call.location)
    if call.type is VOID:
        return None
    if len(results) > 1:
        return builder.phi(call.type, results)
    return results[0][0] if results else Undef(call.type)


def _copy_instruction(inst: Inst, blocks: dict[Block, Block]) -> Inst:
    """A copy of `inst` that refers to the copies in `blocks`, and still to the original operands."""
    copy = attrs.evolve(inst, aux=list(inst.cases) if inst.op is Op.SWITCH else inst.aux)
    if inst.targets:
        copy.targets = [blocks[target] for target in inst.targets]
    return copy
