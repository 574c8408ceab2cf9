"""Remove the phis that merge only one value, and fold their users again.

%p.1 = phi [0, %entry], [0, %loop]   =>
%null = eq (or %p.0, %p.1), 0             %null = eq %p.0, 0
"""

from ll2js.analysis.redundant_phis import find_redundant_phis
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32
from ll2js.ir.values import Function, Module, Value
from ll2js.ir.word_builder import FOLDING_RULES, WordBuilder
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.rewrite import replace_all_uses

_MAX_ROUNDS = 3


def run(module: Module, function: Function, options: Options) -> None:
    for _ in range(_MAX_ROUNDS):
        replacements = find_redundant_phis(function)
        if not replacements:
            return
        for block in function.blocks:
            block.phis = [phi for phi in block.phis if phi not in replacements]
        sort_blocks(function)
        _refold_users(function, replacements)


def _refold_users(function: Function, replacements: dict[Value, Value]) -> None:
    builder = WordBuilder()
    is_unaffected = replacements.keys().isdisjoint

    def resolve_value(value: Value) -> Value:
        while value in replacements:
            value = replacements[value]
        return value

    for block in function.blocks:
        insts, block.insts = block.insts, builder.start_block()
        for inst in insts:
            if not is_unaffected(inst.args):
                args = inst.args = [resolve_value(arg) for arg in inst.args]
                builder.location = inst.location
                if inst.op in FOLDING_RULES:
                    replacements[inst] = builder.fold_binary(inst.op, args[0], args[1])
                    continue
                if inst.op is Op.SELECT and inst.type is I32:
                    replacements[inst] = builder.select(*args)
                    continue
            block.insts.append(inst)
    replace_all_uses(function, replacements)
