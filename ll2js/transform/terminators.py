"""Fold a word-form terminator in place."""

import attrs

from ll2js.ir.opcodes import Op
from ll2js.ir.values import Const, Inst
from ll2js.ir.word_builder import simplify_condition


def fold_terminator(terminator: Inst) -> None:
    """Simplify the condition of `terminator`, and make it unconditional if it has only one possible target.

    The phis of the other targets keep their arguments until `sort_blocks` runs.
    """
    if not (terminator.args and terminator.targets):
        return
    targets = terminator.targets
    if terminator.op is Op.BR:
        terminator.args[0], is_inverted = simplify_condition(terminator.args[0])
        if is_inverted:
            targets.reverse()
            if metadata := terminator.metadata:
                terminator.metadata = attrs.evolve(metadata, branch_weights=metadata.branch_weights[::-1])
    value = terminator.args[0]
    if type(value) is Const:
        if terminator.op is Op.BR:
            taken = targets[value.bits == 0]
        else:
            taken = targets[terminator.cases.index(value.bits) + 1 if value.bits in terminator.cases else 0]
    elif all(target is targets[0] for target in targets):
        taken = targets[0]
    else:
        return
    terminator.op, terminator.args, terminator.targets = Op.BR, [], [taken]
    terminator.aux = terminator.metadata = None
