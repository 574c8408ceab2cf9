"""Prove the alignment of addresses, across the whole program in scalar form.

The `align` of a load or store is never used as evidence, since C programs break it and still run natively. The facts
come from the addresses of variables and stack slots, from arithmetic, and from the flow of values through phis, direct
calls and variables whose address does not escape. Any other value, such as a pointer that is loaded from the heap or
passed by JavaScript, has alignment 1.

The solver is optimistic: each value starts at `MAX_ALIGNMENT` and decreases until a fixed point.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import attrs

from ll2js.analysis.dataflow import solve_dataflow
from ll2js.ir.constant_folding import decompose_gep
from ll2js.ir.opcodes import CASTS, Op
from ll2js.ir.values import Const, Function, Inst, Module, Param, Undef, Value, Variable

MAX_ALIGNMENT = 8
"""The largest element size of a heap view."""

_Transfer = Callable[[Sequence[int]], int]
_MEET_OPCODES = CASTS | {Op.ADD, Op.SUB, Op.OR, Op.XOR, Op.PHI, Op.FREEZE}


def get_constant_alignment(number: int) -> int:
    """The largest power of two up to `MAX_ALIGNMENT` that divides `number`."""
    return (number | MAX_ALIGNMENT) & -(number | MAX_ALIGNMENT)


def compute_alignments(module: Module, addresses: Iterable[Value], escaping: set[Value]) -> dict[Value, int]:
    """The proven alignment of each of `addresses`, and of every value that they are computed from.

    `escaping` holds the functions and variables that JavaScript, another module or a pointer can reach.
    """
    graph = _ValueGraph(module, escaping)
    equations: dict[Value, _Equation] = {}
    users: dict[Value, list[Value]] = {}
    worklist = list(addresses)
    while worklist:
        value = worklist.pop()
        if value not in equations:
            equations[value] = equation = graph.get_equation(value)
            for operand in equation.operands:
                users.setdefault(operand, []).append(value)
            worklist += equation.operands

    alignments = {
        value: equation.transfer([MAX_ALIGNMENT] * len(equation.operands)) for value, equation in equations.items()
    }

    def evaluate_users(value: Value) -> Iterator[tuple[Value, int]]:
        for user in users.get(value, ()) if alignments[value] < MAX_ALIGNMENT else ():
            if alignments[user] > 1:
                equation = equations[user]
                yield user, equation.transfer([alignments[operand] for operand in equation.operands])

    return solve_dataflow(alignments, evaluate_users, min)


def _meet_alignments(alignments: Sequence[int]) -> int:
    return min(alignments, default=MAX_ALIGNMENT)


@attrs.frozen
class _Equation:
    """A value's alignment, as `transfer` of the alignments of `operands`."""

    operands: Sequence[Value]
    transfer: _Transfer = _meet_alignments


def _make_constant_equation(alignment: int) -> _Equation:
    return _Equation((), lambda _: min(alignment, MAX_ALIGNMENT))


_UNKNOWN = _make_constant_equation(1)


class _ValueGraph:
    """The flow of values through the calls and variables that only the module itself can reach."""

    def __init__(self, module: Module, escaping: set[Value]) -> None:
        self._module = module
        self._arguments: dict[Value, list[Value]] = {}
        self._results: dict[Value, list[Value]] = {}
        self._stored: dict[Value, list[Value]] = {}
        for symbol in module.globals.values():
            if isinstance(symbol, Function) and symbol.blocks:
                terminators = (block.insts[-1] for block in symbol.blocks)
                self._results[symbol] = [value for inst in terminators if inst.op is Op.RET for value in inst.args]
                if symbol not in escaping:
                    self._arguments.update((param, []) for param in symbol.params)
            elif isinstance(symbol, Variable) and symbol not in escaping and type(symbol.initializer) is Const:
                self._stored[symbol] = [symbol.initializer]
        for function in module.get_definitions():
            for inst in function.iterate_instructions():
                self._add_flows(inst)

    def _add_flows(self, inst: Inst) -> None:
        if inst.op is Op.CALL and type(callee := inst.args[0]) is Function:
            for param, argument in zip(callee.params, inst.args[1:], strict=False):
                if param in self._arguments:
                    self._arguments[param].append(argument)
        if self._stored.keys().isdisjoint(inst.args):
            return
        escaped = inst.args
        if inst.op is Op.LOAD:
            escaped = []
        elif inst.op is Op.STORE and (stored := self._stored.get(inst.args[1])) and stored[0].type is inst.args[0].type:
            stored.append(inst.args[0])
            escaped = inst.args[:1]
        for value in escaped:
            self._stored.pop(value, None)

    def get_equation(self, value: Value) -> _Equation:
        if value.type.kind == "float":
            return _UNKNOWN
        if type(value) is Inst:
            return self._get_instruction_equation(value)
        if type(value) is Param:
            return _Equation(self._arguments[value]) if value in self._arguments else _UNKNOWN
        if type(value) is Const:
            return _make_constant_equation(get_constant_alignment(value.bits))
        if type(value) is Variable:
            return _make_constant_equation(get_constant_alignment(self._module.addresses[value]))
        if type(value) is Function:
            return _Equation(self._results[value]) if value in self._results else _UNKNOWN
        return _Equation(()) if type(value) is Undef else _UNKNOWN

    def _get_instruction_equation(self, inst: Inst) -> _Equation:
        opcode, operands = inst.op, inst.args
        if opcode in _MEET_OPCODES:
            return _Equation(operands)
        if opcode is Op.GETELEMENTPTR:
            steps, offset = decompose_gep(self._module.layout, inst)
            steps = [(index, scale) for index, scale in steps if scale % MAX_ALIGNMENT]
            factors = [1, *(get_constant_alignment(scale) for _, scale in steps)]
            limit = get_constant_alignment(offset)
            return _Equation(
                [operands[0], *(index for index, _ in steps)],
                lambda alignments: min(limit, *map(int.__mul__, alignments, factors, strict=True)),
            )
        if opcode is Op.CALL:
            # As an operand, a function stands for its results. Its address is a constant by now.
            return _Equation(operands[:1])
        if opcode is Op.LOAD and (stored := self._stored.get(operands[0])):
            return _Equation(stored)
        if opcode is Op.ALLOCA:
            return _make_constant_equation(inst.align)
        if opcode is Op.SELECT:
            return _Equation(operands[1:])
        if opcode is Op.AND:
            return _Equation(operands, max)
        if opcode is Op.MUL:
            return _Equation(operands, lambda alignments: min(alignments[0] * alignments[1], MAX_ALIGNMENT))
        if opcode is Op.SHL:
            count = operands[1].bits if type(operands[1]) is Const and operands[1].bits < inst.type.bits else 0
            return _Equation(operands[:1], lambda alignments: min(alignments[0] << count, MAX_ALIGNMENT))
        return _UNKNOWN
