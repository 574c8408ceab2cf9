"""Add the code that saves the variables of a function at its suspension sites, restores them, and jumps back there.

Each function has one save and one restore, of every variable that is live at some site. The new code is attached to
edges, as the copies for phis are, and phis are not updated: the variables already hold their values. Nothing on the
path through the sites may assign one.
"""

from collections.abc import Callable
from itertools import batched

from ll2js import abi
from ll2js.analysis.control_flow import ControlFlow, get_control_flow
from ll2js.analysis.liveness import compute_live_in
from ll2js.analysis.suspension import SuspensionSite, find_unwinding_successor
from ll2js.emit import js_ast as js
from ll2js.emit.expression_trees import ExpressionTrees
from ll2js.emit.expressions import ExpressionEmitter
from ll2js.emit.local_names import sort_by_name
from ll2js.emit.resumption.routes import Route, plan_routes
from ll2js.ir.opcodes import Op
from ll2js.ir.operands import View
from ll2js.ir.types import DOUBLE, FLOAT, I32, VOID, Type
from ll2js.ir.values import Block, Function, Inst, Param, Undef, Value
from ll2js.ir.word_builder import word_const

_MAX_SAVED_PER_CALL = abi.MAX_PARAMETERS - 2

type EdgeCode = dict[tuple[Block, Block], list[js.Statement]]


class FrameEmitter:
    """It extends `function`, its `trees` and its `edge_code`. `declare_word` returns a new variable."""

    def __init__(
        self,
        function: Function,
        trees: ExpressionTrees,
        edge_code: EdgeCode,
        expressions: ExpressionEmitter,
        declare_word: Callable[[], js.Identifier],
    ) -> None:
        self._function, self._trees, self._edge_code, self._expressions = function, trees, edge_code, expressions
        self._flow, self._live_in = get_control_flow(function), compute_live_in(function)
        self._variables, self._frequencies = expressions.variables, self._flow.frequencies
        self._declare_word = declare_word
        self._is_entering = Param(I32)
        """Non-zero while the path through the sites enters dispatch blocks."""
        self._saved: dict[js.Identifier, Type] = {}
        self._dispatch_blocks: set[Block] = set()
        self.new_variables: list[js.Identifier] = []
        """They must start as 0."""

    def add_resumption(self, sites: list[SuspensionSite]) -> ControlFlow:
        """Make the function resumable at `sites`, and return its new control flow."""
        resumable = {site.resume_block: site for site in sites if not _never_returns(site)}
        routes = plan_routes(self._flow.dominators, self._flow.loops, resumable)
        for site in filter(_never_returns, sites):
            self._add_flag_check(site.resume_block, self._add_return_block())
        if not routes:
            return ControlFlow(self._function)
        self._saved = self._find_saved_variables(list(resumable.values()))
        self._dispatch_blocks = {block for route in routes for block in route.dispatch_blocks}
        if self._dispatch_blocks:
            self.new_variables.append(self._variables.setdefault(self._is_entering, self._declare_word()))
        landings = [self._add_landing(resumable[route.target]) for route in routes]
        starts = [(*route.dispatch_blocks, landing)[0] for route, landing in zip(routes, landings, strict=True)]
        entering = [self._assign_entering(route, 1) for route in routes]
        save_block = self._add_block(Op.BR, targets=[self._add_return_block()])
        self._edge_code[save_block, save_block.successors[0]] = self._emit_saves(len(routes))
        for route, target, code in zip(routes, [*starts[1:], save_block], [*entering[1:], []], strict=True):
            self._add_check(resumable[route.target], target, code)
        # These come last, since they move the terminators of dispatch blocks.
        for route, landing in zip(routes, landings, strict=True):
            path = [*route.dispatch_blocks, landing]
            for block, target in zip(route.dispatch_blocks, path[1:], strict=True):
                self._add_dispatch(
                    block, self._is_entering, target, self._assign_entering(route, 0) * (target is landing)
                )
        restores = [js.make_assignment(variable, self._emit_restore(type)) for variable, type in self._saved.items()]
        code = [*restores, self._expressions.emit_statement(self._pass_site(0)), *entering[0]]
        self._add_dispatch(self._function.blocks[0], self._test_resumption(), starts[0], code)
        return ControlFlow(self._function)

    def _find_saved_variables(self, sites: list[SuspensionSite]) -> dict[js.Identifier, Type]:
        saved = {self._variables[value]: value.type for site in sites for value in self._get_saved_values(site)}
        return dict(sort_by_name(saved.items()))

    def _get_saved_values(self, site: SuspensionSite) -> list[Value]:
        """They include the result of the call, which the runtime replaces, unless the call is repeated."""
        values = self._live_in[site.resume_block]
        return [value for value in values if value is not site.call] if site.calls_outlined_function else values

    def _add_block(self, op: Op, *args: Value, targets: list[Block]) -> Block:
        block = Block(insts=[Inst(VOID, op, list(args), targets=targets)])
        self._trees.roots[block] = list(block.insts)
        return block

    def _add_return_block(self) -> Block:
        result = self._function.result
        has_value = result is not VOID and self._expressions.is_asmjs
        return self._add_block(Op.RET, *[Undef(result)] * has_value, targets=[])

    def _move_edge_code(self, source: Block, new_source: Block, target: Block) -> None:
        if (source, target) in self._edge_code:
            self._edge_code[new_source, target] = self._edge_code.pop((source, target))

    def _load_flag(self) -> Inst:
        """`opt.promote_abi_slots` runs under the condition of `is_tuned`."""
        op = Op.SLOT_LOAD if self._expressions.is_tuned else Op.HEAP_LOAD
        return Inst(I32, op, [word_const(abi.UNWINDING)], View.I32)

    def _test_suspension(self) -> Inst:
        return Inst(I32, Op.EQ, [self._load_flag(), word_const(abi.SUSPENSION)], possibly_set_bits=1)

    def _test_resumption(self) -> Inst:
        """A resumption passes zeros, and an interpreter tests a parameter faster than it reads the flag."""
        expressions, params = self._expressions, self._function.params
        if not expressions.is_tuned or expressions.prefers_size or not params or params[0].type is not I32:
            return self._load_flag()
        is_zero = Inst(I32, Op.EQ, [params[0], word_const(0)], possibly_set_bits=1)
        is_set = Inst(I32, Op.NE, [self._load_flag(), word_const(0)], possibly_set_bits=1)
        return Inst(I32, Op.AND, [is_zero, is_set], possibly_set_bits=1)

    def _call_support(self, name: str, *args: Value) -> Inst:
        callee = self._expressions.module.globals[name]
        assert isinstance(callee, Function)
        return Inst(callee.result, Op.CALL_DIRECT, list(args), callee)

    def _pass_site(self, result_position: int) -> Inst:
        """Outside asm.js, a missing argument is stored as 0."""
        has_argument = result_position != 0 or self._expressions.is_asmjs
        return self._call_support(abi.PASS_SITE, *[word_const(result_position)] * has_argument)

    def _get_result_position(self, site: SuspensionSite) -> int:
        if site.call not in self._get_saved_values(site):
            return 0
        position = list(self._saved).index(self._variables[site.call]) + 1
        return position if site.call.type is I32 else -position

    def _assign_entering(self, route: Route, value: int) -> list[js.Statement]:
        if not route.dispatch_blocks:
            return []
        return [js.make_assignment(self._variables[self._is_entering], js.make_integer(value))]

    def _add_landing(self, site: SuspensionSite) -> Block:
        """The block at which the path reaches `site`. An outlined function is called again, and resumes itself."""
        if not site.calls_outlined_function:
            return site.resume_block
        call, expressions = site.call, self._expressions
        second_call = Inst(call.type, Op.CALL_DIRECT, [Undef(arg.type) for arg in call.args], call.callee)
        if call in self._variables:
            self._variables[second_call] = self._variables[call]
        call_block = self._add_block(Op.BR, targets=[site.resume_block])
        flag: js.Expression = expressions.call_support(abi.RESUME_PART, js.Kind.OTHER, [])
        flag = expressions.coerce(flag, I32) if expressions.is_asmjs else flag
        self._edge_code[call_block, site.resume_block] = [
            js.make_assignment(expressions.emit_value(self._load_flag()), flag),
            expressions.emit_statement(second_call),
        ]
        return self._add_block(Op.BR, self._test_suspension(), targets=[site.resume_block, call_block])

    def _add_flag_check(self, resume_block: Block, target: Block) -> None:
        branch = resume_block.insts[-1]
        branch.args, branch.targets = [self._test_suspension()], [target, *branch.targets]

    def _add_check(self, site: SuspensionSite, target: Block, code: list[js.Statement]) -> None:
        """In a suspension or a resumption, go from `site` through `code` to `target`."""
        (continuation,) = site.resume_block.successors
        step = self._pass_site(self._get_result_position(site))
        exit_block = self._add_block(Op.BR, targets=[target])
        unwinding = continuation not in self._dispatch_blocks and find_unwinding_successor(continuation)
        if unwinding and self._sink_statements(continuation, unwinding):
            # The check for exceptions and jumps also detects a suspension.
            step.possibly_set_bits = 1
            self._redirect_edge(continuation, unwinding, self._add_block(Op.BR, step, targets=[exit_block, unwinding]))
        else:
            self._add_flag_check(site.resume_block, exit_block)
            code = [self._expressions.emit_statement(step), *code]
        if code:
            self._edge_code[exit_block, target] = code

    def _redirect_edge(self, source: Block, target: Block, via: Block) -> None:
        source.insts[-1].targets = [via if successor is target else successor for successor in source.successors]
        self._move_edge_code(source, via, target)

    def _sink_statements(self, block: Block, unwinding: Block) -> bool:
        """Move the statements of `block` behind its check, if `unwinding` needs none of them, and return whether so."""
        *statements, branch = self._trees.roots[block]
        needed = {*self._live_in[unwinding], *(arg for phi in unwinding.phis for arg in phi.args)}
        successors = [successor for successor in block.successors if successor is not unwinding]
        if self._trees.leaves[branch] or not needed.isdisjoint(statements) or not successors:
            return False
        if statements:
            body = self._add_block(Op.BR, targets=successors)
            self._trees.roots[body][:0], self._trees.roots[block] = statements, [branch]
            self._frequencies[body] = self._frequencies[block]
            self._redirect_edge(block, successors[0], body)
        return True

    def _add_dispatch(self, block: Block, condition: Value, target: Block, code: list[js.Statement]) -> None:
        """Start `block` with a branch on `condition` through `code` to `target`."""
        body = self._add_block(Op.BR, condition, targets=[])
        body.insts[0].targets = [target, body]
        roots = self._trees.roots
        block.insts, body.insts, roots[block], roots[body] = body.insts, block.insts, roots[body], roots[block]
        for successor in body.successors:
            self._move_edge_code(block, body, successor)
        self._frequencies[body] = self._frequencies[block]
        if code:
            self._edge_code[block, target] = code

    def _emit_saves(self, site_count: int) -> list[js.Statement]:
        expressions = self._expressions
        values = [
            expressions.coerce(variable, I32 if type is I32 else DOUBLE) if expressions.is_asmjs else variable
            for variable, type in self._saved.items()
        ]
        statements: list[js.Statement] = []
        for chunk in list(batched(values, _MAX_SAVED_PER_CALL, strict=False)) or [()]:
            header = (0, 0) if statements else (self._function.frame_identifier, site_count)
            call = expressions.call_support(abi.SAVE_FRAME, js.Kind.OTHER, [*map(js.make_integer, header), *chunk])
            statements.append(js.ExpressionStatement(call))
        return statements

    def _emit_restore(self, type: Type) -> js.Expression:
        expressions = self._expressions
        value: js.Expression = expressions.call_support(abi.RESTORE_VALUE, js.Kind.OTHER, [])
        # Outside asm.js, a word's variable may hold a boolean, an unsigned number or a key.
        if type in (FLOAT, DOUBLE):
            value = expressions.coerce(value, DOUBLE)
        return expressions.coerce(value, type) if expressions.is_asmjs and type is not DOUBLE else value


def _never_returns(site: SuspensionSite) -> bool:
    """Whether the call of `site` returns only to suspend."""
    return not site.calls_outlined_function and site.resume_block.successors[0].insts[0].op is Op.UNREACHABLE
