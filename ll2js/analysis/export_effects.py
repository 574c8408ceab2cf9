"""Classify a module's exports by what can happen during a call, which decides the wrapper that each one needs."""

from collections.abc import Callable

from ll2js.analysis.call_graph import CallGraph
from ll2js.ir.opcodes import Op
from ll2js.ir.values import Function, Module

_MAX_LEAF_INSTRUCTIONS = 100
"""A function of this size has too few values for `spill_values` to give it a stack frame."""


def find_leaf_exports(module: Module) -> frozenset[str]:
    """The exports of `module`, in linked form, that have no stack frame and call nothing, and so need no recovery."""
    return frozenset(
        name for name, symbol in module.exports.items() if isinstance(symbol, Function) and _is_leaf(symbol)
    )


def find_calling_exports(module: Module, is_user_import: Callable[[str], bool]) -> frozenset[str]:
    """The exports of `module` that can reach an import whose name `is_user_import` accepts."""
    imports = [
        symbol
        for name, symbol in module.globals.items()
        if isinstance(symbol, Function) and not symbol.blocks and is_user_import(name)
    ]
    callers = CallGraph(module).find_transitive_callers(imports) if imports else set()
    return frozenset(name for name, symbol in module.exports.items() if symbol in callers)


def _is_leaf(function: Function) -> bool:
    size = sum(len(block.phis) + len(block.insts) for block in function.blocks)
    return 0 < size <= _MAX_LEAF_INSTRUCTIONS and not any(
        inst.op.is_call or inst.op is Op.ALLOCA for inst in function.iterate_instructions()
    )
