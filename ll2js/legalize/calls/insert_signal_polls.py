"""In a program that has signal handlers, deliver signals where a loop may be waiting for one.

    %stop = load volatile i32, ptr @stop   =>   call @__ll2js_poll_signals()
                                                %stop = load volatile i32, ptr @stop

A handler may only communicate through a volatile or atomic object with static storage, and nothing interrupts
JavaScript, so `while (!stop) compute();` would otherwise never end.
"""

from ll2js.analysis.queries import is_guard_variable, is_static_address
from ll2js.ir.builder import Builder
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.types import VOID
from ll2js.ir.values import Function, Inst, Module
from ll2js.options import Options
from ll2js.transform.emitters import append_instruction
from ll2js.transform.rewrite import expand_instructions

_POLL = "__ll2js_poll_signals"
_ASYNCHRONOUS_FLAGS = frozenset((Flag.VOLATILE, Flag.ATOMIC))


def run(module: Module, function: Function, options: Options) -> None:
    if _POLL in module.globals:
        expand_instructions(module, function, _is_flag_load, _insert_poll)


def _is_flag_load(inst: Inst) -> bool:
    return (
        inst.op is Op.LOAD
        and inst.type.kind == "int"
        and not _ASYNCHRONOUS_FLAGS.isdisjoint(inst.flags)
        and is_static_address(inst.args[0])
        and not is_guard_variable(inst.args[0])
    )


def _insert_poll(builder: Builder, inst: Inst) -> None:
    builder.call_named(_POLL, VOID)
    append_instruction(builder, inst)
