"""Decide which instructions are inlined into the expression that uses them.

    %a = heap_load i32 %p; %b = add %a, 1; heap_store i32 %b, %q   =>   HEAP32[q >> 2] = (HEAP32[p >> 2] | 0) + 1

An instruction is inlined into its only user in the same block, unless that would move a load past a store or a call,
or a call past any memory access.
"""

from collections import Counter

import attrs

from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Effect, Op
from ll2js.ir.values import Block, Function, Inst, Param, Value
from ll2js.ir.word_builder import match_constant_operand
from ll2js.options import Options

_MAX_DEPTH = 24
_PURE, _READS, _WRITES = range(3)
_HEAP_OPCODES = {Op.HEAP_LOAD, Op.HEAP_STORE, Op.ELEMENT_LOAD, Op.ELEMENT_STORE, Op.HEAP_COPY, Op.HEAP_FILL}
_UNINLINED_OPERANDS = {
    Op.CHECKED_INDEX: slice(1),
    Op.CHECKED_VIEW: slice(2),
    Op.HEAP_COPY: slice(1, 2),
    Op.HEAP_FILL: slice(1),
    Op.FROM_BITS: slice(1, 2),
}
"""The operands that are emitted more than once. For `from_bits`, computing the second word must not overwrite
the first, which is in the scratch slot by then."""


@attrs.frozen
class ExpressionTrees:
    roots: dict[Block, list[Inst]]
    """Each block's statements, in order."""
    leaves: dict[Value, list[Value]]
    """The variables that each statement reads."""
    use_counts: Counter[Value]


def get_checked_address(access: Inst) -> Value:
    """The part of the address of `access` that decides its alignment."""
    displaced = match_constant_operand(access.args[-1], Op.ADD)
    return displaced[0] if displaced and displaced[1] % access.view.size == 0 else access.args[-1]


def build_expression_trees(function: Function, options: Options) -> ExpressionTrees:
    """The statements of `function`, for the target and the debug setting of `options`."""
    use_counts: Counter[Value] = Counter(
        [arg for block in function.blocks for inst in block.insts for arg in inst.args]
    )
    phi_arguments = {arg for block in function.blocks for phi in block.phis for arg in phi.args}
    use_counts.update(2 * list(phi_arguments))
    is_asmjs = options.target == "asmjs"
    for block in function.blocks:
        for inst in block.insts:
            if operands := _UNINLINED_OPERANDS.get(inst.op):
                use_counts.update(inst.args[operands])
            elif inst.flags and is_asmjs and Flag.MAY_BE_MISALIGNED in inst.flags:
                # These are emitted twice, once for each outcome of the check.
                use_counts.update((get_checked_address(inst), *inst.args[:-1]))
    # A select skips one operand, and growing the heap replaces the view that an access has already evaluated.
    call_barriers = {Op.SELECT, Op.TO_BITS, Op.FROM_BITS}
    call_barriers |= set() if is_asmjs else _HEAP_OPCODES
    trees = ExpressionTrees({}, {}, use_counts)
    for block in function.blocks:
        trees.roots[block] = _find_roots(block, trees, phi_arguments, call_barriers, inlines_calls=not options.debug)
    return trees


def _find_roots(
    block: Block, trees: ExpressionTrees, phi_arguments: set[Value], call_barriers: set[Op], inlines_calls: bool
) -> list[Inst]:
    use_counts, leaves = trees.use_counts, trees.leaves
    candidates: dict[Value, tuple[int, int, int]] = {}
    """Each tree's effect, the value of the counter that must not change before its use, and its depth."""
    inlined: set[Value] = set()
    delayable: set[Value] = set()
    write_count = access_count = 0
    for inst in block.insts:
        op = inst.op
        effect, depth = _PURE, 0
        own_leaves: list[Value] = []
        for arg in inst.args:
            if candidate := candidates.get(arg):
                arg_effect, count, arg_depth = candidate
                if arg_effect == _PURE or (
                    count == write_count if arg_effect == _READS else count == access_count and op not in call_barriers
                ):
                    inlined.add(arg)
                    own_leaves += leaves.pop(arg)
                    effect, depth = max(effect, arg_effect), max(depth, arg_depth)
                    continue
            if type(arg) is Inst or type(arg) is Param:
                own_leaves.append(arg)
        leaves[inst] = own_leaves
        if op.effect is Effect.READS_MEMORY:
            effect = max(effect, _READS)
            access_count += 1
        elif op.has_side_effects:
            effect = _WRITES
            access_count += 1
            write_count += 1
        if use_counts[inst] == 1 and depth < _MAX_DEPTH and (inlines_calls or not op.is_call):
            candidates[inst] = (effect, write_count if effect == _READS else access_count, depth + 1)
        elif effect == _PURE and inst in phi_arguments:
            delayable.add(inst)
    roots = [inst for inst in block.insts if inst not in inlined]
    return _delay_phi_arguments(roots, delayable, leaves) if delayable else roots


def _delay_phi_arguments(roots: list[Inst], delayable: set[Value], leaves: dict[Value, list[Value]]) -> list[Inst]:
    """Compute a phi's next value as late as possible, so that it can reuse the variable of the previous value."""
    scheduled: list[Inst] = []
    pending: dict[Value, None] = {}

    def schedule_values(values: list[Value]) -> None:
        stack = [(value, False) for value in reversed(values) if value in pending]
        while stack:
            value, is_ready = stack.pop()
            assert type(value) is Inst
            if is_ready:
                scheduled.append(value)
            elif value in pending:
                del pending[value]
                stack.append((value, True))
                stack += ((leaf, False) for leaf in leaves[value] if leaf in pending)

    for root in roots:
        if root in delayable:
            pending[root] = None
        else:
            schedule_values(list(pending) if root is roots[-1] else leaves[root])
            scheduled.append(root)
    return scheduled
