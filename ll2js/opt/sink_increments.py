"""Compute a counter's next value on the edge that needs it, if the old value is still used after the addition.

    %next = add %i, 1                                br (slt %i, %n), %edge, %exit
    br (slt %i, %n), %loop, %exit             =>     edge: %next = add %i, 1
    loop: %i = phi [%next, ...]                            br %loop

Both values can then share a variable, which saves a copy in each iteration.
"""

from collections import Counter

from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Const, Function, Inst, Module, Value
from ll2js.options import Options
from ll2js.transform.edges import get_edge_block


def run(module: Module, function: Function, options: Options) -> None:
    edges: dict[tuple[Block, Block], list[Inst]] = {}
    for block in function.blocks:
        for phi in block.phis:
            for arg, source in zip(phi.args, phi.incoming_blocks, strict=True):
                if len(source.successors) == 2 and _is_increment(arg, phi) and arg in source.insts:
                    assert type(arg) is Inst
                    edges.setdefault((source, block), []).append(arg)
    if not edges:
        return
    use_counts = Counter(function.iterate_operands())
    positions = {block: index for index, block in enumerate(function.blocks)}
    last_uses = {
        arg: position
        for block, position in positions.items()
        for inst in (*block.phis, *block.insts)
        for arg in inst.args
    }
    for (source, target), increments in edges.items():
        increments = [increment for increment in increments if use_counts[increment] == 1]
        tested = [operand for value in source.insts[-1].args if type(value) is Inst for operand in (value, *value.args)]
        counters = (increment.args[0] for increment in increments)
        if any(counter in tested or last_uses[counter] > positions[source] for counter in counters):
            source.insts = [inst for inst in source.insts if inst not in increments]
            get_edge_block(function, source, target).insts[:0] = increments


def _is_increment(value: Value, phi: Inst) -> bool:
    return type(value) is Inst and value.op is Op.ADD and value.args[0] is phi and type(value.args[1]) is Const
