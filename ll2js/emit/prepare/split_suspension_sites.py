"""Find the calls at which a function can be suspended, and give each a block in which it resumes.

    %r = call_direct @wait()        %r = call_direct suspension_site @wait(); br %resumed
    rest                       =>   resumed: br %continuation
                                    continuation: rest

A call after which the function only returns is no site. Frames are resumed one by one, so the function's caller finds
the result or the unwinding of that call itself.
"""

from ll2js.analysis.suspension import find_unwinding_successor, may_suspend
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID
from ll2js.ir.values import Block, Function, Inst, Module, Undef, Value
from ll2js.options import Options
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.rewrite import retarget_phis


def run(module: Module, function: Function, options: Options) -> None:
    # An outlined function has no identifier. It is split with its parent, and calls only those that precede it.
    for part in (*function.outlined_functions, function) if function.frame_identifier else ():
        site_count = sum(_split_block(function, part, block) for block in list(part.blocks))
        if site_count:
            part.cached_control_flow = None
            sort_blocks(part)
        if part is not function:
            part.may_suspend = site_count > 0


def _split_block(function: Function, part: Function, block: Block) -> int:
    """Split `block` of `part`, which is `function` or was outlined from it, and return the number of its sites."""
    site_count = 0
    for index in reversed([index for index, inst in enumerate(block.insts) if may_suspend(inst)]):
        call, continuation = block.insts[index], Block(insts=block.insts[index + 1 :])
        is_outlined = call.op is Op.CALL_DIRECT and call.callee in function.outlined_functions
        if part is function and not is_outlined and _returns_result(call, block, continuation):
            continue
        for successor in dict.fromkeys(continuation.successors):
            retarget_phis(successor, block, continuation)
        resume_block = Block("resumed", insts=[Inst(VOID, Op.BR, [], targets=[continuation])])
        block.insts[index + 1 :] = [Inst(VOID, Op.BR, [], targets=[resume_block])]
        call.flags = (*call.flags, Flag.SUSPENSION_SITE)
        site_count += 1
    return site_count


def _returns_result(call: Inst, block: Block, continuation: Block) -> bool:
    """Whether `continuation`, the rest of `block` after `call`, only returns the result of `call` or none."""
    *body, terminator = continuation.insts
    if any(inst.op.has_side_effects for inst in body):
        return False
    if terminator.op is Op.RET:
        return all(_is_result(call, value) for value in terminator.args)
    unwinding = find_unwinding_successor(continuation)
    return terminator.op is Op.BR and all(
        target.insts[0].op is Op.RET
        and (target is unwinding or all(_is_result(call, _resolve_phi(value, block)) for value in target.insts[0].args))
        for target in terminator.targets
    )


def _is_result(call: Inst, value: Value) -> bool:
    return value is call or type(value) is Undef


def _resolve_phi(value: Value, source: Block) -> Value:
    if type(value) is Inst and value.op is Op.PHI and source in value.incoming_blocks:
        return value.args[value.incoming_blocks.index(source)]
    return value
