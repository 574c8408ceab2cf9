"""Which calls can suspend, according to the marks of `legalize.unwinding.asyncify`."""

from typing import NamedTuple

from ll2js import abi
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Block, Const, Function, Inst
from ll2js.ir.word_builder import simplify_condition

_FLAG_LOADS = (Op.HEAP_LOAD, Op.SLOT_LOAD)


class SuspensionSite(NamedTuple):
    call: Inst
    resume_block: Block
    """It only jumps to the code after the call."""
    calls_outlined_function: bool


def may_suspend(inst: Inst) -> bool:
    """Whether the word-form `inst` is a call that can return with a suspension in progress."""
    if inst.op is Op.CALL_DIRECT:
        return inst.callee.may_suspend
    # A table ends with the function that handles other signatures, which reaches the most.
    return inst.op is Op.CALL_INDIRECT and any(function.may_suspend for function in reversed(inst.table.functions))


def find_suspension_sites(function: Function, part: Function) -> list[SuspensionSite]:
    """The sites that `split_suspension_sites` marked in `part`, which is `function` or was outlined from it."""
    return [
        SuspensionSite(
            call, block.successors[0], call.op is Op.CALL_DIRECT and call.callee in function.outlined_functions
        )
        for block in (part.blocks if function.frame_identifier else ())
        for call in block.insts[-2:-1]
        if Flag.SUSPENSION_SITE in call.flags
    ]


def find_unwinding_successor(block: Block) -> Block | None:
    """The successor of `block` during an unwinding, if `block` has no side effect and branches on the flag."""
    *body, branch = block.insts
    if branch.op is not Op.BR or not branch.args or any(inst.op.has_side_effects for inst in body):
        return None
    tested, is_inverted = simplify_condition(branch.args[0])
    match tested:
        case Inst(args=[Const(bits=abi.UNWINDING)]) if tested.op in _FLAG_LOADS and tested in body:
            return branch.targets[is_inverted]
    return None
