"""Parse the runtime's templates with esprima, and resolve each identifier to its scope. The templates are ES5."""

from collections.abc import Iterator
from typing import Any

import attrs
import esprima

from ll2js.preprocess.directives import Expansion

Node = Any
"""An ESTree node. A field that its kind lacks reads as None."""

_FUNCTION_TYPES = ("FunctionDeclaration", "FunctionExpression")


def parse_script(expansion: Expansion) -> Node:
    """The syntax tree of `expansion`, which also has a `tokens` list."""
    try:
        return esprima.parseScript(expansion.text, {"range": True, "tokens": True})
    except esprima.Error as error:
        raise expansion.create_error_at(error.index, str(error.message).partition(": ")[2]) from None


@attrs.define(eq=False)
class _Scope:
    parent: _Scope | None
    is_function: bool
    names: dict[str, int] = attrs.field(factory=dict)

    def declare_name(self, name: str) -> None:
        self.names.setdefault(name, len(self.names))

    def get_function_scope(self) -> _Scope:
        scope = self
        while scope.parent and not scope.is_function:
            scope = scope.parent
        return scope

    def find_slot(self, name: str) -> int | None:
        scope: _Scope | None = self
        slot = None
        while scope and scope.parent:
            slot = scope.names.get(name) if slot is None else slot + len(scope.names)
            scope = scope.parent
        return slot


def resolve_identifiers(root: Node) -> list[tuple[Node, int | None]]:
    """Each identifier under `root` that names a variable, with its slot, or None if it is free or top-level.

    Two variables share a slot only if neither is in scope where the other is.
    """
    identifiers: list[tuple[Node, _Scope]] = []
    worklist = [(root, _Scope(None, True))]
    while worklist:
        node, scope = worklist.pop()
        if node.type == "Identifier":
            identifiers.append((node, scope))
        else:
            child_scope = _enter_node(node, scope)
            worklist += [(child, child_scope) for child in reversed(list(_get_children(node)))]
    return [(node, scope.find_slot(node.name)) for node, scope in identifiers]


def _enter_node(node: Node, scope: _Scope) -> _Scope:
    """Record what the node declares, and return the scope of its children."""
    if node.type in ("VariableDeclarator", "FunctionDeclaration"):
        scope.get_function_scope().declare_name(node.id.name)
    if node.type not in (*_FUNCTION_TYPES, "CatchClause"):
        return scope
    child_scope = _Scope(scope, node.type in _FUNCTION_TYPES)
    own_name = node.id if node.type == "FunctionExpression" else None
    for identifier in filter(None, (*(node.params or ()), node.param, own_name)):
        child_scope.declare_name(identifier.name)
    return child_scope


def _get_children(node: Node) -> Iterator[Node]:
    for field, value in vars(node).items():
        if field == "label" or (field in ("key", "property") and not node.computed):
            continue
        for child in value if isinstance(value, list) else (value,):
            if isinstance(child, esprima.nodes.Node):
                yield child
