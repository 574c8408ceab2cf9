"""Turn the relooper's nodes into statements, with the fewest jumps and labels."""

import string
from collections.abc import Callable, Mapping

import attrs

from ll2js.emit import js_ast as js
from ll2js.emit.conditions import emit_condition
from ll2js.emit.expressions import ExpressionEmitter
from ll2js.emit.merge_statements import merge_assignments, merge_into_condition
from ll2js.emit.name_table import generate_short_names
from ll2js.emit.relooper import Body, Copies, If, Jump, Labelled, Loop, Node, Switch
from ll2js.ir.constant_folding import to_signed
from ll2js.ir.values import Block

_MAX_ELSE_DEPTH = 30


@attrs.define
class _Scope:
    """An enclosing statement that `break` can leave."""

    break_target: Jump | None
    continue_target: Jump | None = None
    requires_label: bool = False
    label: str = ""


class StatementEmitter:
    def __init__(
        self,
        expressions: ExpressionEmitter,
        emit_block: Callable[[Block], list[js.Statement]],
        copies: Mapping[tuple[Block, Block], list[js.Statement]],
        merges_statements: bool,
    ) -> None:
        self._merges_statements = merges_statements
        self._expressions, self._emit_block, self._copies = expressions, emit_block, copies
        self._scopes: list[_Scope] = []
        self._labels: list[str] = []
        self._unused_labels = generate_short_names(string.ascii_lowercase)
        self._else_depth = 0

    def emit_sequence(self, nodes: list[Node], fallthrough: Jump | None) -> list[js.Statement]:
        """The statements for `nodes`. `fallthrough` is where control goes after the last of them."""
        statements: list[js.Statement] = []
        for index, node in enumerate(nodes):
            if type(node) is Body:
                statements += self._emit_block(node.block)
            elif type(node) is Copies:
                statements += self._copies[node.source, node.target]
            elif type(node) is Jump:
                statements += [] if node == fallthrough else [self._emit_jump(node)]
            elif type(node) is Labelled:
                statements += self._emit_labelled(node)
            elif type(node) is Loop:
                statements.append(self._emit_loop(node, fallthrough))
            elif type(node) is Switch:
                statements.append(self._emit_switch(node, fallthrough))
            elif type(node) is If:
                if fallthrough and self._else_depth < _MAX_ELSE_DEPTH and _can_fall_through(node.body, fallthrough):
                    statements.append(self._emit_if_else(node, nodes[index + 1 :], fallthrough))
                    break
                condition = self._emit_condition(node, False)
                statements.append(js.If(condition, self.emit_sequence(node.body, None), location=node.branch.location))
        return merge_assignments(statements) if self._merges_statements else statements

    def _use_label(self, depth: int) -> str:
        while len(self._labels) <= depth:
            self._labels.append(next(self._unused_labels))
        self._scopes[depth].label = self._labels[depth]
        return self._labels[depth]

    def _emit_jump(self, jump: Jump) -> js.Statement:
        crosses_breakable = crosses_loop = False
        for depth in reversed(range(len(self._scopes))):
            scope = self._scopes[depth]
            if scope.continue_target == jump:
                return js.Jump("continue", self._use_label(depth) if crosses_loop else "")
            if scope.break_target == jump:
                return js.Jump("break", self._use_label(depth) if crosses_breakable or scope.requires_label else "")
            crosses_breakable |= not scope.requires_label
            crosses_loop |= scope.continue_target is not None
        raise AssertionError(f"no statement encloses a jump to {jump.target}")

    def _emit_labelled(self, node: Labelled) -> list[js.Statement]:
        scope = _Scope(Jump(node.follower, False), requires_label=True)
        self._scopes.append(scope)
        body = self.emit_sequence(node.body, scope.break_target)
        self._scopes.pop()
        return [js.LabelledBlock(scope.label, body)] if scope.label else body

    def _emit_condition(self, node: If, is_inverted: bool) -> js.Expression:
        return emit_condition(self._expressions, node.branch.args[0], node.is_negated != is_inverted)

    def _emit_if_else(self, node: If, rest: list[Node], fallthrough: Jump) -> js.Statement:
        frequency = self._expressions.frequency
        self._else_depth += 1
        then_body, else_body = self.emit_sequence(node.body, fallthrough), self.emit_sequence(rest, fallthrough)
        self._else_depth -= 1
        self._expressions.frequency = frequency
        bodies = (then_body, else_body) if then_body else (else_body, [])
        return js.If(self._emit_condition(node, not then_body), *bodies, location=node.branch.location)

    def _emit_loop(self, node: Loop, fallthrough: Jump | None) -> js.Statement:
        scope = _Scope(fallthrough, Jump(node.header, True))
        self._scopes.append(scope)
        latch = _match_do_while(node, fallthrough)
        body = (
            self.emit_sequence(node.body[:-2], None) if latch else self.emit_sequence(node.body, scope.continue_target)
        )
        self._scopes.pop()
        loop = js.Loop(scope.label, body, latch and self._emit_condition(*latch))
        if latch and self._merges_statements:
            merge_into_condition(loop)
        return loop

    def _emit_switch(self, node: Switch, fallthrough: Jump | None) -> js.Statement:
        value = self._expressions.emit_signed(node.switch.args[0])
        scope = _Scope(fallthrough)
        self._scopes.append(scope)
        cases = [
            ([to_signed(value, 32) for value in values], self.emit_sequence(body, None)) for values, body in node.cases
        ]
        default = self.emit_sequence(node.default, fallthrough)
        self._scopes.pop()
        return js.Switch(scope.label, value, cases, default, location=node.switch.location)


def _can_fall_through(nodes: list[Node], fallthrough: Jump) -> bool:
    """Whether `nodes` would save a jump by falling through to `fallthrough`."""
    last = nodes[-1]
    if last == fallthrough:
        return not fallthrough.is_backward or len(nodes) > 1
    return (
        type(last) is not Body
        and not fallthrough.is_backward
        and any(type(node) is If and _can_fall_through(node.body, fallthrough) for node in nodes)
    )


def _match_do_while(loop: Loop, fallthrough: Jump | None) -> tuple[If, bool] | None:
    """The `if` that ends `loop`, and whether its body is the exit.

    `continue` would jump to the condition, so the loop must have no other back edge.
    """
    if loop.back_edge_count != 1 or len(loop.body) < 2:
        return None
    latch, last = loop.body[-2:]
    if type(latch) is not If:
        return None
    back_edge = Jump(loop.header, True)
    arms = (latch.body[0], last)
    return (latch, arms[0] == fallthrough) if arms in ((back_edge, fallthrough), (fallthrough, back_edge)) else None
