"""The call graph of a module, with one node for all calls through a pointer, or in linked form for each table."""

from collections.abc import Callable, Iterable

from ll2js.ir.opcodes import CALLS, Op
from ll2js.ir.references import find_address_taken
from ll2js.ir.symbol_names import Namespace
from ll2js.ir.tables import Table
from ll2js.ir.values import Function, Inst, Module, Value

Node = Value | Table | None
"""A callee: a function, a table, or None for any function whose address is taken."""


def get_call_target(call: Inst) -> Node:
    """The node that `call` calls."""
    if call.op is Op.CALL_INDIRECT:
        return call.table
    return call.args[0] if type(call.args[0]) is Function else None


def is_user_import(function: Function) -> bool:
    """Whether `function` is JavaScript that can call back into the module, not an intrinsic or a system call."""
    return not function.blocks and function.namespace in (Namespace.PROGRAM, Namespace.ASYNC_IMPORT)


class CallGraph:
    def __init__(self, module: Module) -> None:
        self._calls: dict[Node, list[tuple[Function, Inst]]] = {}
        for function in module.get_definitions():
            for block in function.blocks:
                for inst in block.insts:
                    if inst.op in CALLS or inst.op is Op.CALL_INDIRECT:
                        self._calls.setdefault(get_call_target(inst), []).append((function, inst))
        self._targets: dict[Node, list[Function]] = {table: table.functions for table in module.tables}
        """The functions that each node for indirect calls stands for."""
        self._targets[None] = find_address_taken(module)
        self._indirect_nodes: dict[Node, list[Node]] = {}
        for node, targets in self._targets.items():
            for function in targets:
                self._indirect_nodes.setdefault(function, []).append(node)

    def find_transitive_callers(
        self, seeds: Iterable[Node], should_follow: Callable[[Function, Inst], bool] | None = None
    ) -> set[Node]:
        """`seeds`, and every node that reaches one through calls that `should_follow` accepts."""
        worklist = list(seeds)
        reached = set(worklist)
        for node in worklist:
            callers: list[Node] = [
                caller
                for caller, call in self._calls.get(node, ())
                if should_follow is None or should_follow(caller, call)
            ]
            for caller in callers + self._indirect_nodes.get(node, []):
                if caller not in reached:
                    reached.add(caller)
                    worklist.append(caller)
        return reached

    def find_transitive_callees(self, root: Function) -> set[Node]:
        """`root`, and every node that it can reach."""
        callees: dict[Node, list[Node]] = {node: list(targets) for node, targets in self._targets.items()}
        for callee, calls in self._calls.items():
            for caller, _ in calls:
                callees.setdefault(caller, []).append(callee)
        worklist: list[Node] = [root]
        reached = set(worklist)
        for node in worklist:
            unvisited = set(callees.get(node, ())) - reached
            reached |= unvisited
            worklist += unvisited
        return reached

    def find_direct_callers(self, nodes: Iterable[Node]) -> set[Function]:
        """The functions that contain a call of one of `nodes`."""
        return {caller for node in nodes for caller, _ in self._calls.get(node, ())}
