"""Branch on each operand of a compound condition, so that the engine does not convert booleans to numbers.

br (and %a, %b), %yes, %no   =>   br %a, %second, %no
                                  second: br %b, %yes, %no
"""

from collections import Counter

import attrs

from ll2js.ir.opcodes import COMPARISONS, Op
from ll2js.ir.values import Block, Function, Inst, Module, Value
from ll2js.options import Options
from ll2js.transform.rewrite import retarget_phis
from ll2js.transform.terminators import fold_terminator

_CONNECTIVES = frozenset((Op.AND, Op.OR))


def run(module: Module, function: Function, options: Options) -> None:
    use_counts = Counter(function.iterate_operands())
    for block in function.blocks:
        branch = block.insts[-1]
        while True:
            fold_terminator(branch)
            condition = branch.args[0] if branch.op is Op.BR and branch.args else None
            if type(condition) is not Inst or condition.op not in _CONNECTIVES or use_counts[condition] != 1:
                break
            if condition.op is Op.OR and any(map(_is_difference, condition.args)):
                condition = attrs.evolve(condition, args=[_compare_words(block, arg) for arg in condition.args])
            elif not all(map(_is_condition, condition.args)):
                break
            function.blocks.append(_split_branch(block, condition))


def _is_condition(value: Value) -> bool:
    return (
        type(value) is Inst and value.possibly_set_bits == 1 and (value.op in COMPARISONS or value.op in _CONNECTIVES)
    )


def _is_difference(value: Value) -> bool:
    """Whether `value` compares one word of two wide integers. The lowest word usually decides the whole comparison."""
    return type(value) is Inst and value.op is Op.XOR


def _compare_words(block: Block, value: Value) -> Value:
    """A value that is zero exactly if `value` is. If it is a new comparison, it is added to `block`."""
    if not (type(value) is Inst and _is_difference(value)):
        return value
    block.insts.insert(-1, attrs.evolve(value, op=Op.NE, args=list(value.args), flags=(), possibly_set_bits=1))
    return block.insts[-2]


def _split_branch(block: Block, condition: Inst) -> Block:
    """Make `block` test only the first operand of `condition`, and return a new block that tests the second."""
    branch = block.insts[-1]
    second = Block(insts=[attrs.evolve(branch, args=condition.args[1:], targets=list(branch.targets))])
    short_circuit_index = condition.op is Op.AND
    retarget_phis(branch.targets[not short_circuit_index], block, second)
    for phi in branch.targets[short_circuit_index].phis:
        phi.args.append(phi.args[phi.incoming_blocks.index(block)])
        phi.incoming_blocks.append(second)
    branch.args[0] = condition.args[0]
    branch.targets[not short_circuit_index] = second
    return second
