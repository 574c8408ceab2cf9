"""Keep a thread from unwinding to switch while it reports a failure, so that the callers need not be resumable.

    define cold noreturn @panic() {   =>   define cold noreturn @panic() {
      call @print()                          call @__ll2js_pin_thread(1)
                                             call @print() ...

Otherwise each bounds check and assertion would reach a switch, since printing can wait for a stream's lock. A pinned
thread can still block: it runs the others on top of its own frames.
"""

import re

from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.types import I32, VOID
from ll2js.ir.values import Function, Inst, Module, const
from ll2js.transform.emitters import append_instruction
from ll2js.transform.entry_block import insert_at_entry
from ll2js.transform.rewrite import expand_instructions

_PIN = "__ll2js_pin_thread"
_LIBRARY_FAILURES = re.compile("abort|terminate|assert")
_TYPE_MATCHING = re.compile(r"_ZNK10__cxxabiv1|__dynamic_cast$|__ll2js_catches$")
"""The indirect calls of these library functions reach only each other."""


def reports_failure(function: Function) -> bool:
    """Whether `function` ends the program or throws, and is not a thread's main loop."""
    is_failure = "cold" in function.attributes or (function.is_library and _LIBRARY_FAILURES.search(function.name))
    return "noreturn" in function.attributes and bool(is_failure)


def never_switches(function: Function) -> bool:
    """Whether `function` is known not to reach a switch, although the call graph says that it can."""
    return function.is_library and _TYPE_MATCHING.match(function.name) is not None


def pin_function(module: Module, function: Function) -> None:
    """Pin the running thread until `function` of `module` returns, which it does only by unwinding."""

    def unpin_and_return(builder: Builder, inst: Inst) -> None:
        builder.call_named(_PIN, VOID, const(I32, -1))
        append_instruction(builder, inst)

    with insert_at_entry(module, function) as entry:
        entry.call_named(_PIN, VOID, const(I32, 1))
    expand_instructions(module, function, lambda inst: inst.op is Op.RET, unpin_and_return)
