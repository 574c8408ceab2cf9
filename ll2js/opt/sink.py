"""Sink an instruction into the only successor that uses it, where it can also join its user's expression tree.

%far = sgt %x, 9                    br %near, %test, %out
br %near, %test, %out          =>   test:
test: br %far, %yes, %out             br (sgt %x, 9), %yes, %out
"""

from ll2js.analysis.cfg import compute_predecessors
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Function, Inst, Module, Value
from ll2js.options import Options


def run(module: Module, function: Function, options: Options) -> None:
    if len(function.blocks) < 2:
        return
    predecessors = compute_predecessors(function.blocks)
    use_blocks: dict[Value, Block | None] = {}
    """The block that holds all of a value's uses, or None if there are several."""

    def add_use(value: Value, block: Block) -> None:
        use_blocks[value] = block if use_blocks.get(value, block) is block else None

    for block in function.blocks:
        for phi in block.phis:
            for arg, source in zip(phi.args, phi.incoming_blocks, strict=True):
                add_use(arg, source)
    for block in reversed(function.blocks):
        remaining: list[Inst] = []
        sunk: dict[Block, list[Inst]] = {}
        precedes_write = False
        for inst in reversed(block.insts):
            destination = use_blocks.get(inst)
            if inst.op.has_side_effects:
                precedes_write |= bool(remaining)
                destination = block
            elif inst not in use_blocks:
                continue
            elif (
                not destination or predecessors[destination] != [block] or (precedes_write and inst.op is Op.HEAP_LOAD)
            ):
                destination = block
            (remaining if destination is block else sunk.setdefault(destination, [])).append(inst)
            for arg in inst.args:
                if type(arg) is Inst:
                    add_use(arg, destination)
        block.insts = remaining[::-1]
        for destination, insts in sunk.items():
            destination.insts[:0] = insts[::-1]
