"""Find the cleanups that surround a C++ handler, so that an exception can reach them without running the handler.

clang emits no edge from the start of a `catch (...)` to those cleanups. But any call in the handler that can throw
unwinds to them, and so does the `__cxa_end_catch` at its end.
"""

from collections.abc import Iterator

import attrs

from ll2js.analysis.queries import get_callee_name, get_intrinsic
from ll2js.bindings import BEGIN_CATCH, END_CATCH
from ll2js.ir.opcodes import CALLS, Op
from ll2js.ir.symbol_names import Intrinsic
from ll2js.ir.values import Block, Inst, Value

IS_JS_EXCEPTION = "__ll2js_val_is_js_exception"
"""The marker `i32 ()` of a handler that a JavaScript exception enters. It returns whether one has."""


@attrs.frozen
class HandlerExit:
    pad: Block | None = None
    """The landing pad to unwind to, or None if the function has no cleanups around the handler."""
    phi_values: dict[Inst, Value] = attrs.field(factory=dict)
    """The argument of each phi of `pad`."""
    ends_catch: bool = False
    """Whether `pad` starts by calling `__cxa_end_catch`."""


def inspects_js_exception(block: Block, begin_catch: Inst) -> bool:
    """Whether the handler that starts with `begin_catch`, in `block`, first calls `IS_JS_EXCEPTION`."""
    return _get_first_effect(block, block.insts.index(begin_catch) + 1) == IS_JS_EXCEPTION


def find_handler_exit(block: Block, start: Inst, begin_catch: Inst) -> HandlerExit | None:
    """How to leave the handler of `begin_catch` from `start`, both in `block`, or None if that is not possible."""
    for call, source, skipped in _iterate_handler_calls(block, start, begin_catch):
        is_end_catch = get_callee_name(call) == END_CATCH
        if call.op is not Op.INVOKE:
            if is_end_catch:
                return HandlerExit()
            continue
        pad = call.targets[1]
        # Any other pad first destroys the handler's own variables.
        if is_end_catch or _get_first_effect(pad, 1) == END_CATCH:
            phi_values = {phi: phi.args[phi.incoming_blocks.index(source)] for phi in pad.phis}
            if skipped.isdisjoint(phi_values.values()) and skipped.isdisjoint(_iterate_later_uses(pad, block)):
                return HandlerExit(pad, phi_values, ends_catch=not is_end_catch)
    return None


def _get_first_effect(block: Block, index: int) -> str:
    """The callee of the first instruction with a side effect from `block.insts[index]` on, across jumps."""
    visited: set[Block] = set()
    while block not in visited:
        visited.add(block)
        for inst in block.insts[index:]:
            if inst.op is Op.BR and not inst.args:
                block, index = inst.targets[0], 0
            elif inst.op.has_side_effects and get_intrinsic(inst) is not Intrinsic.LIFETIME:
                return get_callee_name(inst)
    return ""


def _iterate_handler_calls(block: Block, start: Inst, begin_catch: Inst) -> Iterator[tuple[Inst, Block, set[Value]]]:
    """Yield the handler's calls in breadth-first order, each with its block and the instructions visited so far."""
    skipped: set[Value] = set()
    worklist = [(block, block.insts[block.insts.index(start) :])]
    visited = {block}
    for source, insts in worklist:
        skipped.update(source.phis * (source is not block))
        for inst in insts:
            skipped.add(inst)
            if inst.op in CALLS and inst is not begin_catch:
                yield inst, source, skipped
                if get_callee_name(inst) in (BEGIN_CATCH, END_CATCH):
                    break
            for successor in inst.targets[:1] if inst.op is Op.INVOKE else inst.targets:
                if successor not in visited:
                    visited.add(successor)
                    worklist.append((successor, successor.insts))


def _iterate_later_uses(pad: Block, handler_start: Block) -> Iterator[Value]:
    """Yield the operands that code can use after `pad`, until it reaches `handler_start` again."""
    worklist, visited = [pad], {pad, handler_start}
    for block in worklist:
        for inst in block.insts:
            yield from inst.args
        for successor in block.successors:
            yield from (phi.args[phi.incoming_blocks.index(block)] for phi in successor.phis)
            if successor not in visited:
                visited.add(successor)
                worklist.append(successor)
