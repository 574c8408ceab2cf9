"""Keep the exact bits of a NaN that is moved through calls, or that is both moved and used as a number.

A JavaScript variable may change a NaN's sign and payload, and in JavaScriptCore it always does. A float that can flow
from a load or bitcast to a store or bitcast therefore gets an integer shadow, which is read only if the float is a
NaN. The shadow crosses a call in a global slot, so signatures do not change.

    %x = load double, ptr %p          =>   %x = load double, ptr %p
    call void %f(double %x)                if %x is NaN: slot = load i64, ptr %p
                                           call void %f(double %x)

    define void @put(double %x)       =>   if %x is NaN: %shadow = slot; slot = 0
      store double %x, ptr @g              store double %x, ptr @g
                                           if %x is NaN and %shadow is known: store i64 %shadow, ptr @g

A shadow of zero, with either sign, is unknown: the NaN came from arithmetic or from JavaScript.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import attrs

from ll2js.ir import references
from ll2js.ir.builder import Builder
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import FloatPredicate
from ll2js.ir.types import I32, Type, integer
from ll2js.ir.values import Block, Const, Function, Inst, Module, Value, const, float_const
from ll2js.legalize.floats.preserve_nan_payloads import get_moved_operands
from ll2js.options import Options
from ll2js.transform import rewrite
from ll2js.transform.block_order import sort_blocks
from ll2js.transform.definitions import get_or_add_variable
from ll2js.transform.emitters import append_instruction
from ll2js.transform.entry_block import prepend_entry_block

_RESULT = -1


@attrs.frozen
class _Port:
    """A float parameter or the result of `callee`. None stands for every target of an indirect call."""

    callee: Function | None
    type: Type
    index: int
    """The position among the parameters of this type, or `_RESULT`."""


def run(module: Module, options: Options) -> None:
    graph = _FlowGraph()
    address_taken = set(references.find_address_taken(module))
    functions = [f for f in module.get_definitions() if graph.add_function(f, f in address_taken)]
    observed = _find_reachable(graph.sinks, graph.predecessors)
    shadowed = observed & _find_reachable(graph.sources, graph.successors)
    for function in address_taken:
        # A function that writes no result shadow would leave a stale one for an indirect caller.
        if _Port(None, function.result, _RESULT) in shadowed:
            shadowed.add(_Port(function, function.result, _RESULT))
    for function in functions if shadowed else ():
        _ShadowInserter(module, function, shadowed).insert_shadows()


def _find_reachable(roots: Iterable[Hashable], edges: dict[Hashable, list[Hashable]]) -> set[Hashable]:
    reached = set(roots)
    worklist = list(reached)
    for node in worklist:
        for neighbour in edges.get(node, ()):
            if neighbour not in reached:
                reached.add(neighbour)
                worklist.append(neighbour)
    return reached


def _pair_with_ports(callee: Function | None, values: Sequence[Value]) -> Iterator[tuple[Value, _Port]]:
    counts: Counter[Type] = Counter()
    for value in values:
        if value.type.kind == "float":
            yield value, _Port(callee, value.type, counts[value.type])
            counts[value.type] += 1


def _get_callee(call: Inst) -> Function | None:
    return call.args[0] if type(call.args[0]) is Function else None


def _is_sink(inst: Inst) -> bool:
    return inst.op in (Op.STORE, Op.BITCAST) and inst.args[0].type.kind == "float" and inst.type.kind != "float"


def _is_source(value: Value) -> bool:
    if type(value) is Const:
        return math.isnan(value.number) and value.bits != float_const(value.type, math.nan).bits
    return type(value) is Inst and value.op in (Op.LOAD, Op.BITCAST) and value.args[0].type is not value.type


def _get_nan_operands(inst: Inst) -> list[Value]:
    """Return the moved operands, without the arm of a `select` that its own condition proves to be a number."""
    if inst.op is Op.BITCAST and inst.args[0].type is inst.type:
        return inst.args
    condition = inst.args[0] if inst.op is Op.SELECT else None
    if (
        type(condition) is Inst
        and condition.op is Op.FCMP
        and condition.float_predicate not in (FloatPredicate.TRUE, FloatPredicate.FALSE)
    ):
        ordered, unordered = inst.args[1:] if condition.float_predicate.is_ordered else inst.args[:0:-1]
        if ordered in condition.args:
            return [unordered]
    return get_moved_operands(inst)


class _FlowGraph:
    """The flow of unchanged floats through the whole program. A node is a `Value` or a `_Port`."""

    def __init__(self) -> None:
        self.successors: dict[Hashable, list[Hashable]] = {}
        self.predecessors: dict[Hashable, list[Hashable]] = {}
        self.sources: list[Hashable] = []
        self.sinks: list[Hashable] = []

    def add_edge(self, origin: Value | _Port, destination: Value | _Port) -> None:
        self.successors.setdefault(origin, []).append(destination)
        self.predecessors.setdefault(destination, []).append(origin)
        if isinstance(origin, Value) and _is_source(origin):
            self.sources.append(origin)

    def add_function(self, function: Function, is_address_taken: bool) -> bool:
        """Add the edges of `function`, and return whether it has any float."""
        has_float = any(type.kind == "float" for type in function.signature.parts)
        for param, port in _pair_with_ports(function, function.params):
            self.add_edge(port, param)
            if is_address_taken:
                self.add_edge(attrs.evolve(port, callee=None), port)
        result = _Port(function, function.result, _RESULT)
        if is_address_taken and function.result.kind == "float":
            self.add_edge(result, attrs.evolve(result, callee=None))
        for inst in function.iterate_instructions():
            if inst.type.kind == "float":
                has_float = True
                for operand in _get_nan_operands(inst):
                    self.add_edge(operand, inst)
            if inst.op is Op.CALL:
                for argument, port in _pair_with_ports(_get_callee(inst), inst.args[1:]):
                    has_float = True
                    self.add_edge(argument, port)
                if inst.type.kind == "float":
                    self.add_edge(_Port(_get_callee(inst), inst.type, _RESULT), inst)
            elif inst.op is Op.RET and inst.args and function.result.kind == "float":
                self.add_edge(inst.args[0], result)
            elif _is_sink(inst):
                self.sinks.append(inst.args[0])
        return has_float


class _ShadowInserter:
    def __init__(self, module: Module, function: Function, shadowed: set[Hashable]) -> None:
        self.module, self.function, self.shadowed = module, function, shadowed
        self.shadows: dict[Value, Value] = {}

    def insert_shadows(self) -> None:
        module, function = self.module, self.function
        params = [pair for pair in _pair_with_ports(function, function.params) if pair[0] in self.shadowed]
        if not params and not any(map(self.is_affected, function.iterate_instructions())):
            return
        # In reverse postorder, every operand except a phi's has its shadow before it is used.
        sort_blocks(function)
        phis = [(block, phi) for block in function.blocks for phi in block.phis if phi in self.shadowed]
        for block, phi in phis:
            self.shadows[phi] = Builder(module, function, block).phi(integer(phi.type.bits))
        body = function.blocks[0]
        builder = prepend_entry_block(module, function)
        for param, port in params:
            self.receive_shadow(builder, param, port)
        builder.jump(body)
        rewrite.expand_instructions(module, function, self.is_affected, self.lower_instruction)
        for _, phi in phis:
            shadow = self.shadows[phi]
            assert type(shadow) is Inst
            shadow.args, shadow.targets = [self.get_shadow(arg) for arg in phi.args], list(phi.incoming_blocks)

    def get_shadow(self, value: Value) -> Value:
        bits = integer(value.type.bits)
        if type(value) is Const and _is_source(value):
            return const(bits, value.bits)
        return self.shadows.get(value) or const(bits, 0)

    def get_slot(self, port: _Port) -> Value:
        return get_or_add_variable(self.module, f"__ll2js_nan_bits.{port.type}.{port.index}", integer(port.type.bits))

    def get_outputs(self, inst: Inst) -> list[tuple[Value, _Port]]:
        """Return the operands of a call or `ret` whose shadows the other side may read."""
        if inst.op is Op.CALL:
            pairs = _pair_with_ports(_get_callee(inst), inst.args[1:])
            return [pair for pair in pairs if pair[1] in self.shadowed]
        if inst.op is not Op.RET or self.function.result.kind != "float":
            return []
        port = _Port(self.function, self.function.result, _RESULT)
        return [(inst.args[0], port)] if port in self.shadowed else []

    def is_affected(self, inst: Inst) -> bool:
        return (
            inst in self.shadowed or (_is_sink(inst) and inst.args[0] in self.shadowed) or bool(self.get_outputs(inst))
        )

    def lower_instruction(self, builder: Builder, inst: Inst) -> Value | None:
        if _is_sink(inst):
            return self.lower_sink(builder, inst)
        outputs = self.get_outputs(inst)
        for value, port in outputs:
            with _emit_if(builder, builder.fcmp(FloatPredicate.UNO, value, value)):
                builder.store(self.get_shadow(value), self.get_slot(port))
        # The target of an indirect call may be JavaScript, or may ignore its slots, so stale shadows are cleared.
        is_indirect = inst.op is Op.CALL and _get_callee(inst) is None
        if is_indirect and inst in self.shadowed:
            self.clear_slot(builder, _Port(None, inst.type, _RESULT))
        # No branch may follow: `unwind_checks` expects an invoked call in the same block as its marker.
        append_instruction(builder, inst)
        for _, port in outputs if is_indirect else ():
            self.clear_slot(builder, port)
        if inst in self.shadowed:
            self.shadows[inst] = self.compute_shadow(builder, inst)
        return None

    def clear_slot(self, builder: Builder, port: _Port) -> None:
        """The top word alone decides whether a shadow is known."""
        builder.store(const(I32, 0), builder.emit_offset(self.get_slot(port), port.type.bits // 8 - 4))

    def receive_shadow(self, builder: Builder, param: Value, port: _Port) -> None:
        bits = integer(param.type.bits)
        with _emit_if(builder, builder.fcmp(FloatPredicate.UNO, param, param)) as skipped:
            received = builder.load(bits, self.get_slot(port)), builder.block
            self.clear_slot(builder, port)
        self.shadows[param] = builder.phi(bits, [received, (const(bits, 0), skipped)])

    def compute_shadow(self, builder: Builder, inst: Inst) -> Value:
        bits, sign = integer(inst.type.bits), 1 << inst.type.bits - 1
        operands = [self.get_shadow(operand) for operand in _get_nan_operands(inst)]
        if inst.op is Op.LOAD:
            return append_instruction(builder, attrs.evolve(inst, type=bits, args=list(inst.args)))
        if inst.op is Op.BITCAST and not operands:
            # A copy, because the operand itself may still be replaced.
            return builder.emit(Op.FREEZE, bits, inst.args[0])
        if inst.op is Op.FNEG:
            return builder.emit_binary(Op.XOR, operands[0], sign)
        if inst.op is Op.CALL and operands:
            return builder.emit_binary(Op.AND, operands[0], ~sign)
        if inst.op is Op.CALL:
            return builder.load(bits, self.get_slot(_Port(None, inst.type, _RESULT)))
        return builder.select(inst.args[0], *operands) if len(operands) == 2 else operands[0]

    def lower_sink(self, builder: Builder, sink: Inst) -> Value | None:
        value = sink.args[0]
        shadow = self.get_shadow(value)
        plain = append_instruction(builder, attrs.evolve(sink, args=list(sink.args)))
        with _emit_if(builder, builder.fcmp(FloatPredicate.UNO, value, value)) as skipped:
            top_word = builder.resize(builder.emit_binary(Op.LSHR, shadow, shadow.type.bits - 32), I32)
            is_known = builder.icmp(Op.NE, builder.emit_binary(Op.SHL, top_word, 1), 0)
            if sink.op is Op.STORE:
                with _emit_if(builder, is_known):
                    append_instruction(builder, attrs.evolve(sink, args=[shadow, sink.args[1]]))
                return None
            exact = builder.select(is_known, shadow, plain), builder.block
        return builder.phi(sink.type, [exact, (plain, skipped)])


@contextmanager
def _emit_if(builder: Builder, condition: Value) -> Iterator[Block]:
    """Execute what the `with` body builds only if `condition` holds. Yields the block that branches."""
    origin, then, join = builder.block, builder.new_block("nan"), builder.new_block()
    builder.branch(condition, then, join)
    builder.block = then
    yield origin
    builder.jump(join)
    builder.block = join
