"""Parse users' JavaScript with tree-sitter, and find the names that it declares and references."""

import re
from collections.abc import Iterator

import attrs
import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

from ll2js.errors import Error
from ll2js.preprocess.directives import Expansion

_LANGUAGE = Language(tree_sitter_javascript.language())

FUNCTION_EXPRESSION_TYPES = ("function_expression", "generator_function", "arrow_function")
_FUNCTION_DECLARATION_TYPES = ("function_declaration", "generator_function_declaration")
_VARIABLE_DECLARATION_TYPES = ("variable_declaration", "lexical_declaration", "using_declaration")
DECLARATION_TYPES = (*_VARIABLE_DECLARATION_TYPES, *_FUNCTION_DECLARATION_TYPES, "class_declaration")
_FUNCTION_SCOPE_TYPES = (
    *FUNCTION_EXPRESSION_TYPES,
    *_FUNCTION_DECLARATION_TYPES,
    "method_definition",
    "class_static_block",
)
_BLOCK_SCOPE_TYPES = ("statement_block", "for_statement", "for_in_statement", "switch_body", "catch_clause", "class")
_REFERENCE_TYPES = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")
_BINDING_FIELDS = {"assignment_pattern": "left", "object_assignment_pattern": "left", "pair_pattern": "value"}
"""The field that binds names, for each pattern whose other children are expressions or keys."""
_NONSTANDARD_TYPES = ("jsx_element", "jsx_self_closing_element", "decorator")
"""The grammar accepts these, and no engine does."""
_ESCAPED_CHARACTERS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "0": "\0", "\n": ""}


def parse_script(expansion: Expansion) -> Node:
    """The syntax tree of `expansion`, which may use `return`, `await` and `import` at its top level."""
    program = Parser(_LANGUAGE).parse(expansion.text.encode()).root_node
    for node in _walk_tree(program):
        if node.is_missing:
            expected = "an expression" if node.type == "identifier" else f"`{node.type}`"
            raise create_error_at(expansion, node, f"JavaScript syntax error: expected {expected}")
        if (node.is_error and not any(child.has_error for child in node.children)) or node.type in _NONSTANDARD_TYPES:
            # An error node starts with the complete nodes that the parser had to discard.
            token = next((child for child in reversed(node.children) if node.is_error and not child.is_extra), node)
            text = get_text(token).partition("\n")[0][:40]
            raise create_error_at(expansion, token, f"JavaScript syntax error near `{text}`")
    if program.has_error:
        raise create_error_at(expansion, _find_innermost_error(program), "JavaScript syntax error")
    return program


def _find_innermost_error(node: Node) -> Node:
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node


def create_error_at(expansion: Expansion, node: Node, message: str, hint: str | None = None) -> Error:
    """An error with `message` and `hint`, located at the source line that produced `node` of `expansion`."""
    return expansion.create_error_at(len(expansion.text.encode()[: node.start_byte].decode()), message, hint)


def get_text(node: Node | None) -> str:
    """The source text of `node`, which is empty if `node` is None."""
    return node.text.decode() if node and node.text else ""


def get_children(node: Node | None) -> list[Node]:
    """The children of `node`, without punctuation, keywords and comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def get_field(node: Node, name: str) -> Node:
    """The child of `node` in the field `name`, which the grammar requires."""
    child = node.child_by_field_name(name)
    assert child, f"{node.type} has no {name}"
    return child


def has_token(node: Node, token: str) -> bool:
    """Whether `token`, such as `async` or `*`, is a direct child of `node`."""
    return any(child.type == token for child in node.children)


def strip_parentheses(node: Node) -> Node:
    """The expression `node` without its enclosing parentheses."""
    while node.type == "parenthesized_expression":
        (node,) = get_children(node)
    return node


def evaluate_string(node: Node) -> str | None:
    """The value of `node` if it is a string, a template without substitutions or a concatenation of those."""
    node = strip_parentheses(node)
    if node.type == "binary_expression" and has_token(node, "+"):
        left, right = map(evaluate_string, get_children(node))
        return None if left is None or right is None else left + right
    if node.type not in ("string", "template_string") or has_token(node, "template_substitution"):
        return None
    units = re.sub(r"\\(u\{\w+\}|u\w{4}|x\w\w|.)", _decode_escape, get_text(node)[1:-1], flags=re.DOTALL)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _decode_escape(match: re.Match[str]) -> str:
    escape = match[1]
    return chr(int(escape.strip("ux{}"), 16)) if escape[1:] else _ESCAPED_CHARACTERS.get(escape, escape)


@attrs.define(eq=False)
class _Scope:
    parent: _Scope | None
    is_function: bool
    names: dict[str, None] = attrs.field(factory=dict)

    def get_function_scope(self) -> _Scope:
        scope = self
        while scope.parent and not scope.is_function:
            scope = scope.parent
        return scope

    def is_local(self, name: str) -> bool:
        scope = self
        while scope.parent and name not in scope.names:
            scope = scope.parent
        return scope.parent is not None


def _analyze_scopes(root: Node) -> tuple[_Scope, list[tuple[str, _Scope]]]:
    """The top-level scope of `root`, and each reference to a variable with the scope in which it occurs."""
    top_level = _Scope(None, True)
    references = []
    worklist = [(root, top_level)]
    while worklist:
        node, scope = worklist.pop()
        if node.type in _REFERENCE_TYPES:
            references.append((get_text(node), scope))
        else:
            child_scope = _enter_node(node, scope)
            worklist += [(child, child_scope) for child in reversed(node.named_children)]
    return top_level, references


def find_free_names(root: Node) -> list[str]:
    """The free and top-level names that occur under `root`, each once."""
    return list(dict.fromkeys(name for name, scope in _analyze_scopes(root)[1] if not scope.is_local(name)))


def get_declared_names(root: Node) -> list[str]:
    """The top-level names that `root`, a program or a statement, declares. That includes each hoisted `var`."""
    return list(_analyze_scopes(root)[0].names)


def find_typeof_operands(root: Node) -> set[str]:
    """The names under `root` that are the operand of a `typeof` expression."""
    operands = (
        strip_parentheses(get_field(node, "argument"))
        for node in _walk_tree(root)
        if node.type == "unary_expression" and has_token(node, "typeof")
    )
    return {get_text(operand) for operand in operands if operand.type == "identifier"}


def find_required_methods(root: Node) -> list[str]:
    """Each `object.method` that `root` calls and never otherwise mentions, as it would to test for it or define it."""
    members = [node for node in _walk_tree(root) if node.type == "member_expression"]
    is_required: dict[str, bool] = {}
    for member in members:
        if get_field(member, "object").type == "identifier" and (parent := member.parent):
            is_called = parent.type in ("call_expression", "new_expression") and not has_token(parent, "optional_chain")
            is_required[get_text(member)] = is_called and is_required.get(get_text(member), True)
    return [name for name in is_required if is_required[name]]


def _walk_tree(root: Node) -> Iterator[Node]:
    worklist = [root]
    while worklist:
        node = worklist.pop()
        yield node
        worklist += reversed(node.children)


def _enter_node(node: Node, scope: _Scope) -> _Scope:
    """Record what `node` declares, and return the scope of its children."""
    kind = node.type
    if kind in DECLARATION_TYPES:
        is_hoisted = kind in ("variable_declaration", *_FUNCTION_DECLARATION_TYPES)
        for declarator in get_children(node) if kind in _VARIABLE_DECLARATION_TYPES else [node]:
            _declare_pattern(
                declarator.child_by_field_name("name"), scope.get_function_scope() if is_hoisted else scope
            )
    elif kind == "import_clause":
        _declare_pattern(node, scope)
    if kind not in _FUNCTION_SCOPE_TYPES and kind not in _BLOCK_SCOPE_TYPES:
        return scope
    child_scope = _Scope(scope, kind in _FUNCTION_SCOPE_TYPES)
    if keyword := node.child_by_field_name("kind"):
        _declare_pattern(get_field(node, "left"), scope.get_function_scope() if keyword.type == "var" else child_scope)
    has_own_name = kind in (*FUNCTION_EXPRESSION_TYPES, "class")
    for field in ("parameter", "parameters", *["name"] * has_own_name):
        _declare_pattern(node.child_by_field_name(field), child_scope)
    return child_scope


def _declare_pattern(pattern: Node | None, scope: _Scope) -> None:
    if pattern is None:
        return
    if pattern.type in _REFERENCE_TYPES:
        scope.names[get_text(pattern)] = None
    elif pattern.type in _BINDING_FIELDS:
        _declare_pattern(get_field(pattern, _BINDING_FIELDS[pattern.type]), scope)
    else:
        # An import specifier is `name` or `name as alias`.
        for child in get_children(pattern)[-1 if pattern.type == "import_specifier" else 0 :]:
            _declare_pattern(child, scope)
