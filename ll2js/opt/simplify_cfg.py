"""Fold constant branches, bypass empty blocks, duplicate returns into their predecessors, and merge chains of blocks.

a: br 1, %b, %c
b: br %d          =>   a: ret %x
d: ret %x
"""

from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID
from ll2js.ir.values import Block, Function, Inst, Module, Value
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.rewrite import replace_all_uses
from ll2js.transform.terminators import fold_terminator


def run(module: Module, function: Function, options: Options) -> None:
    for block in function.blocks:
        fold_terminator(block.insts[-1])
    _bypass_empty_blocks(function)
    _duplicate_returns(function)
    _merge_blocks(function)


def _bypass_empty_blocks(function: Function) -> None:
    """The copies for phis go on the edge itself, so a block that only jumps to one without phis does nothing."""
    forwarded: dict[Block, Block] = {}
    for block in reversed(function.blocks[1:]):
        first = block.insts[0]
        if first.op is Op.BR and not first.args and not block.phis and not first.targets[0].phis:
            forwarded[block] = forwarded.get(first.targets[0], first.targets[0])
    if forwarded:
        for block in function.blocks:
            terminator = block.insts[-1]
            if terminator.targets:
                terminator.targets = [forwarded.get(target, target) for target in terminator.targets]
                fold_terminator(terminator)


def _duplicate_returns(function: Function) -> None:
    """`return x` is shorter than an assignment and a jump to a shared return."""
    results: dict[Block, dict[Block, Value] | None] = {}
    for block in function.blocks[1:]:
        first = block.insts[0]
        if first.op is Op.RET and first.args == block.phis:
            results[block] = next((dict(zip(phi.incoming_blocks, phi.args, strict=True)) for phi in block.phis), None)
    if not results:
        return
    for block in list(function.blocks):
        terminator, copies = block.insts[-1], {}
        for target in dict.fromkeys(terminator.targets):
            if target in results:
                result = results[target]
                ret = Inst(VOID, Op.RET, [result[block]] if result else [], location=target.insts[0].location)
                copies[target] = Block(insts=[ret])
        if copies:
            terminator.targets = [copies.get(target, target) for target in terminator.targets]
            function.blocks += copies.values()


def _merge_blocks(function: Function) -> None:
    predecessors = sort_blocks(function).predecessors
    replacements: dict[Value, Value] = {}
    merged_into: dict[Block, Block] = {}
    for block in function.blocks:
        if len(predecessors[block]) == 1:
            replacements.update((phi, phi.args[0]) for phi in block.phis)
            block.phis = []
            source = merged_into.get(predecessors[block][0], predecessors[block][0])
            if len(source.successors) == 1:
                source.insts[-1:] = block.insts
                merged_into[block] = source
    if merged_into:
        function.blocks = [block for block in function.blocks if block not in merged_into]
        for block in function.blocks:
            for phi in block.phis:
                phi.incoming_blocks = [merged_into.get(source, source) for source in phi.incoming_blocks]
    replace_all_uses(function, replacements)
