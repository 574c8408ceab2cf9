"""Emit one function in structured form, with the functions that were outlined from it."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, repeat

import attrs

from ll2js import abi
from ll2js.analysis.control_flow import get_control_flow
from ll2js.analysis.suspension import SuspensionSite, find_suspension_sites
from ll2js.emit import js_ast as js
from ll2js.emit.coalesce_locals import Local, assign_locals
from ll2js.emit.expression_trees import build_expression_trees
from ll2js.emit.expressions import ExpressionEmitter
from ll2js.emit.local_aliases import create_aliases
from ll2js.emit.local_names import Role, generate_local_names, sort_by_name
from ll2js.emit.name_table import GlobalEntity, NameTable, SlotVariable, generate_readable_names
from ll2js.emit.printer import print_statements
from ll2js.emit.relooper import structure_control_flow
from ll2js.emit.statements import StatementEmitter
from ll2js.ir.flags import Flag
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import MathFunction
from ll2js.ir.types import I1, I32, VOID, Type
from ll2js.ir.values import Block, Const, Function, Inst, Module, Undef, Value, const
from ll2js.options import Options
lazy from ll2js.emit.resumption.frames import FrameEmitter


@attrs.frozen
class EmittedFunction:
    """It holds names and no IR, since it is copied from a worker process."""

    code: list[js.PrintedCode]
    """The function, and then each that was outlined from it."""
    used_names: frozenset[str]
    float_constants: dict[str, float]
    slot_names: frozenset[str]
    parameter_count: int
    """In words."""


def emit_function(module: Module, function: Function, names: NameTable, options: Options) -> EmittedFunction:
    """The code of `function` in `module`, with the global `names`, for the target of `options`."""
    names.add_outlined_functions(function)
    code = []
    used: set[GlobalEntity] = set()
    for part in (function, *function.outlined_functions):
        emitter = _FunctionEmitter(module, part, names, options)
        declaration = emitter.emit_declaration(find_suspension_sites(function, part))
        code.append(print_statements([declaration], is_indented=names.is_readable, has_positions=options.debug))
        used.update(emitter.expressions.used_globals)
    float_constants = {names.get_name(entity): entity.number for entity in used if isinstance(entity, Const)}
    if float_constants:
        used.add(MathFunction.FROUND)
    used_names = frozenset(map(names.get_name, used.difference(function.outlined_functions)))
    slot_names = frozenset(names.get_name(entity) for entity in used if type(entity) is SlotVariable)
    return EmittedFunction(code, used_names, float_constants, slot_names, len(function.params))


class _FunctionEmitter:
    def __init__(self, module: Module, function: Function, names: NameTable, options: Options) -> None:
        self.function, self.names = function, names
        flow = get_control_flow(function)
        self.dominators = flow.dominators
        self.loops = flow.loops
        self.trees = build_expression_trees(function, options)
        assignment = assign_locals(flow, self.trees)
        locals = [assignment[param] for param in function.params]
        others = (local for local in dict.fromkeys(assignment.values()) if local.role is not Role.PARAMETER)
        locals += sorted(others, key=lambda local: local.type is not I32)
        self.unused_names = _generate_local_names(locals, options)
        self.local_types: dict[js.Identifier, Type] = {}
        identifiers = {local: self._declare_local(local.type) for local in locals}
        self.variables = {value: identifiers[local] for value, local in assignment.items()}
        self.temporaries: dict[Type, js.Identifier] = {}
        self.expressions = ExpressionEmitter(module, names, options, self.variables)
        prefers_speed = self.expressions.is_tuned and not self.expressions.prefers_size
        self.merges = prefers_speed and not options.debug
        self.frequencies = flow.frequencies if prefers_speed else {}

    def _declare_local(self, type: Type) -> js.Identifier:
        identifier = js.Identifier(js.get_variable_kind(type), next(self.unused_names))
        self.local_types[identifier] = type
        return identifier

    def emit_declaration(self, sites: list[SuspensionSite]) -> js.FunctionDeclaration:
        function, variables = self.function, self.variables
        moves: dict[tuple[Block, Block], dict[js.Identifier, Value]] = {}
        read_uninitialized: set[js.Identifier] = set()
        for block in function.blocks:
            for phi in block.phis:
                for arg, source in zip(phi.args, phi.incoming_blocks, strict=True):
                    if type(arg) is Undef:
                        read_uninitialized.add(variables[phi])
                    elif variables.get(arg) is not variables[phi] and not self._is_implied(source, block, phi, arg):
                        moves.setdefault((source, block), {})[variables[phi]] = _get_phi_argument(phi, arg)
        copies = {edge: self._emit_parallel_copy(values) for edge, values in moves.items()}
        if sites:
            frame = FrameEmitter(function, self.trees, copies, self.expressions, partial(self._declare_local, I32))
            flow = frame.add_resumption(sites)
            read_uninitialized.update(frame.new_variables)
            self.dominators, self.loops = flow.dominators, flow.loops
        nodes = structure_control_flow(self.dominators, self.loops, set(copies))
        body = StatementEmitter(self.expressions, self._emit_block, copies, self.merges).emit_sequence(nodes, None)
        last = body[-1] if body else None
        if type(last) is js.Return and last.value is None:
            body.pop()
        elif type(last) is not js.Return and function.result is not VOID and self.expressions.is_asmjs:
            body.append(js.Return(self._emit_zero(function.result)))
        params = [variables[param].name for param in function.params]
        prologue = self._emit_prologue(read_uninitialized)
        return js.FunctionDeclaration(
            self.names.get_name(function), params, prologue + body, location=function.location
        )

    def _is_implied(self, source: Block, target: Block, phi: Inst, value: Value) -> bool:
        """Whether the variable of `phi` already holds `value`, because the edge is taken only when it is zero."""
        if type(value) is not Const or value.type is not I32 or value.bits:
            return False
        predecessors = self.dominators.predecessors[source]
        if len(source.insts) == 1 and not source.insts[0].args and not source.phis and len(predecessors) == 1:
            source, target = predecessors[0], source
        branch = source.insts[-1]
        return (
            branch.op is Op.BR
            and branch.targets[0] is not target
            and not (type(branch.args[0]) is Inst and Flag.CONDITION_ONLY in branch.args[0].flags)
            and self.variables.get(branch.args[0]) is self.variables[phi]
        )

    def _emit_zero(self, type: Type) -> js.Expression:
        return self.expressions.emit_value(const(type, 0))

    def _emit_prologue(self, read_uninitialized: set[js.Identifier]) -> list[js.Statement]:
        function, is_asmjs = self.function, self.expressions.is_asmjs
        prologue = [
            js.make_assignment(self.variables[param], self.expressions.coerce(self.variables[param], param.type))
            for param in (function.params if is_asmjs or function.js_signature is not None else ())
        ]
        initializers = {
            local.name: self._emit_zero(type) if is_asmjs or local in read_uninitialized else None
            for local, type in sort_by_name(list(self.local_types.items())[len(function.params) :])
        }
        if self.frequencies:  # The aliases come first, since the other initializers may read one.
            initializers = create_aliases(function, self.expressions, self.unused_names) | initializers
        declarations = [js.VariableDeclaration(initializers)] if initializers else []
        # asm.js requires the coercions first. Elsewhere they may call an alias, which must be assigned by then.
        return [*prologue, *declarations] if is_asmjs else [*declarations, *prologue]

    def _emit_block(self, block: Block) -> list[js.Statement]:
        self.expressions.frequency = self.frequencies.get(block, 0.0)
        *roots, terminator = self.trees.roots[block]
        statements = list(map(self.expressions.emit_statement, roots))
        if terminator.op is Op.RET:
            value = self.expressions.emit_external(terminator.args[0]) if terminator.args else None
            statements.append(js.Return(value, location=terminator.location))
        elif terminator.op is Op.UNREACHABLE and not (roots and _is_noreturn_call(roots[-1])):
            trap = self.expressions.call_support(abi.TRAP, js.Kind.OTHER, [js.make_integer(abi.TRAP_UNREACHABLE)])
            statements.append(js.ExpressionStatement(trap, location=terminator.location))
        return statements

    def _emit_parallel_copy(self, values: dict[js.Identifier, Value]) -> list[js.Statement]:
        """Assignments of `values` to their keys that act as if they were simultaneous."""
        sources = {target: self.variables[value] for target, value in values.items() if value in self.variables}
        reader_counts = Counter(sources.values())
        statements = []
        ready = [target for target in sources if not reader_counts[target]]
        while sources:
            if not ready:
                # Only cycles remain. Saving one variable breaks its cycle.
                saved = next(iter(sources))
                type = self.local_types[saved]
                if type not in self.temporaries:
                    self.temporaries[type] = self._declare_local(type)
                temporary = self.temporaries[type]
                statements.append(js.make_assignment(temporary, saved))
                sources = {target: temporary if source is saved else source for target, source in sources.items()}
                ready.append(saved)
            target = ready.pop()
            source = sources.pop(target)
            statements.append(js.make_assignment(target, source))
            reader_counts[source] -= 1
            if not reader_counts[source] and source in sources:
                ready.append(source)
        constants = ((target, value) for target, value in values.items() if value not in self.variables)
        return statements + [
            js.make_assignment(target, self.expressions.emit_value(value)) for target, value in constants
        ]


def _generate_local_names(locals: list[Local], options: Options) -> Iterator[str]:
    if options.optimize != "0":
        return generate_local_names([local.role for local in locals])
    return generate_readable_names("$", chain((local.name_hint or "v" for local in locals), repeat("tmp")))


def _get_phi_argument(phi: Inst, value: Value) -> Value:
    """`value`, which is an i1 if it is a constant that `phi` holds as a boolean."""
    if type(value) is Const and Flag.CONDITION_ONLY in phi.flags:
        return const(I1, value.bits)
    return value


def _is_noreturn_call(inst: Inst) -> bool:
    return inst.op is Op.CALL_DIRECT and (inst.callee.name == abi.TRAP or "noreturn" in inst.callee.attributes)
