"""Read a `--js-library` file. Its code is copied as written.

Emscripten runs such a file at build time. This module interprets the statements with which libraries are assembled:

    var Library = { f: function () {}, ...Shared };
    Library.f__deps = ["$g"];
    autoAddDeps(Library, "$state");
    mergeInto(LibraryManager.library, Library);
"""

import re
from collections.abc import Iterator

import attrs
from tree_sitter import Node

from ll2js.errors import Error
from ll2js.preprocess import syntax
from ll2js.preprocess.directives import Expansion, Line
from ll2js.preprocess.entries import Entry, parse_entry, to_javascript_name
from ll2js.preprocess.syntax import get_children, get_field, get_text, strip_parentheses

_LIBRARY_FORM_HINT = "write addToLibrary({ name: function () { ... } });"
_LIBRARY_OBJECT = "LibraryManager.library"
_DECORATOR = re.compile(r".__(deps|sig|async|postset|docs|proxy|internal|nothrow|i53abi|noleakcheck|user|export)$")
_LIBRARY_TEST = re.compile(
    r"""\(\s*typeof\W+(mergeInto|addToLibrary|LibraryManager)\W+?(!==?\W+undefined|===?\W+(function|object))\W+"""
)
"""The condition with which a file that is also an ordinary script tests that it is being read as a library."""
_ROOT_LISTS = ("extraLibraryFuncs.push", "DEFAULT_LIBRARY_FUNCS_TO_INCLUDE.push")


class ComputedLibraryError(Error):
    """The library is valid JavaScript, but its entries are only known by running it."""


@attrs.frozen
class Library:
    entries: list[Entry]
    roots: list[str]
    """The JavaScript names that the library asks to link even if C does not reach them."""


@attrs.define
class _Object:
    """An object that exists at build time."""

    members: dict[str, Node] = attrs.field(factory=dict)
    """The value or method of each key."""
    added_dependencies: dict[str, list[str]] = attrs.field(factory=dict)
    """From `autoAddDeps`, by key."""

    def merge_entries(self, other: _Object) -> None:
        self.members |= other.members
        self.added_dependencies |= other.added_dependencies


def read_library(expansion: Expansion) -> Library:
    """The library whose expanded text is `expansion`."""
    reader = _Reader(expansion)
    reader.read_statement(syntax.parse_script(expansion))
    return Library([*reader.declarations, *reader.create_entries()], reader.roots)


class _Reader:
    def __init__(self, expansion: Expansion) -> None:
        self.declarations: list[Entry] = []
        self.roots: list[str] = []
        self._expansion = expansion
        self._library = _Object()
        self._objects = {_LIBRARY_OBJECT: self._library}
        self._literals: dict[str, Node] = {}
        """The object literal that initializes each variable, until that variable is first used."""

    def read_statement(self, statement: Node) -> None:
        if statement.type in ("program", "statement_block"):
            for child in get_children(statement):
                self.read_statement(child)
        elif statement.type in syntax.DECLARATION_TYPES:
            self._read_declaration(statement)
        elif statement.type == "if_statement" and _LIBRARY_TEST.fullmatch(get_text(get_field(statement, "condition"))):
            self.read_statement(get_field(statement, "consequence"))
        elif statement.type != "empty_statement" and not (
            statement.type == "expression_statement" and self._read_expression(get_children(statement)[0])
        ):
            hint = f"{_LIBRARY_FORM_HINT} Put code that runs at start-up in a `name__postset` string."
            raise self._create_error(statement, "a library can only hold declarations", hint)

    def _read_declaration(self, statement: Node) -> None:
        code = get_text(statement).removesuffix(";") + ";"
        entry = Entry(syntax.get_declared_names(statement), code, self._get_line(statement))
        entry.add_references(statement)
        self.declarations.append(entry)
        for declarator in get_children(statement):
            if (value := declarator.child_by_field_name("value")) and value.type == "object":
                name = get_text(get_field(declarator, "name"))
                self._literals[name] = value
                self._objects.pop(name, None)

    def _read_expression(self, expression: Node) -> bool:
        """Apply the effect of `expression`, and return whether it has a supported form."""
        expression = strip_parentheses(expression)
        if expression.type == "assignment_expression":
            return self._read_assignment(get_field(expression, "left"), get_field(expression, "right"))
        if expression.type != "call_expression":
            return expression.type == "string"
        callee = strip_parentheses(get_field(expression, "function"))
        name, arguments = get_text(callee), get_children(get_field(expression, "arguments"))
        if name == "addToLibrary" and arguments:
            self._library.merge_entries(self._evaluate_object(arguments[0]))
        elif name in ("mergeInto", "Object.assign") and len(arguments) > 1:
            target = self._evaluate_object(arguments[0])
            for source in arguments[1 : 2 if name == "mergeInto" else None]:
                target.merge_entries(self._evaluate_object(source))
        elif name == "autoAddDeps" and len(arguments) == 2:
            target, dependency = self._evaluate_object(arguments[0]), self._evaluate_string(arguments[1])
            for key in target.members:
                target.added_dependencies.setdefault(key, []).append(dependency)
        elif name in _ROOT_LISTS:
            self.roots += (to_javascript_name(self._evaluate_string(argument)) for argument in arguments)
        elif callee.type in syntax.FUNCTION_EXPRESSION_TYPES and not arguments:
            self.read_statement(get_field(callee, "body"))
        else:
            return False
        return True

    def _read_assignment(self, target: Node, value: Node) -> bool:
        if target.type == "member_expression":
            key = get_text(get_field(target, "property"))
        elif target.type == "subscript_expression":
            key = self._evaluate_string(get_field(target, "index"))
        else:
            return False
        self._evaluate_object(get_field(target, "object")).members[key] = value
        return True

    def _evaluate_object(self, node: Node) -> _Object:
        node = strip_parentheses(node)
        if node.type != "object":
            name = get_text(node)
            if name in self._literals:
                self._objects[name] = self._evaluate_object(self._literals.pop(name))
            if name not in self._objects:
                raise self._create_error(node, "expected an object literal", _LIBRARY_FORM_HINT)
            return self._objects[name]
        result = _Object()
        for member in get_children(node):
            if member.type == "spread_element":
                result.merge_entries(self._evaluate_object(get_children(member)[0]))
                continue
            key = member.child_by_field_name("key") or member.child_by_field_name("name") or member
            name = syntax.evaluate_string(key) or get_text(key)
            is_accessor = syntax.has_token(member, "get") or syntax.has_token(member, "set")
            if is_accessor or not re.fullmatch(r"[\w$]+", name):
                raise self._create_error(member, "expected a name and its value", _LIBRARY_FORM_HINT)
            result.members[name] = member.child_by_field_name("value") or member
        return result

    def _evaluate_string(self, node: Node) -> str:
        value = syntax.evaluate_string(node)
        if value is None:
            raise self._create_error(node, "expected a string literal")
        return value

    def create_entries(self) -> Iterator[Entry]:
        members = self._library.members
        for key, value in members.items():
            if _DECORATOR.search(key):
                continue
            entry = self._create_entry(key, value)
            dependencies = [*self._library.added_dependencies.get(key, ())]
            if deps := members.get(f"{key}__deps"):
                if deps.type != "array":
                    raise self._create_error(deps, f"{key}__deps must be an array of strings")
                dependencies += map(self._evaluate_string, get_children(deps))
            entry.dependencies += map(to_javascript_name, dependencies)
            if postset := members.get(f"{key}__postset"):
                entry.postset = parse_entry(f"{self._evaluate_postset(postset)}\n;", self._get_line(postset))
            entry.has_async_flag = _is_truthy(members.get(f"{key}__async"))
            entry.is_async |= entry.has_async_flag
            entry.has_i53_abi = _is_truthy(members.get(f"{key}__i53abi"))
            yield entry

    def _evaluate_postset(self, node: Node) -> str:
        """`node` is a string, or a function that only returns one."""
        if node.type in (*syntax.FUNCTION_EXPRESSION_TYPES, "method_definition"):
            node = get_field(node, "body")
            while node.type in ("statement_block", "return_statement") and len(get_children(node)) == 1:
                (node,) = get_children(node)
        return self._evaluate_string(node)

    def _create_entry(self, key: str, value: Node) -> Entry:
        name, line = to_javascript_name(key), self._get_line(value)
        text = syntax.evaluate_string(value)
        if text is not None:
            # As in Emscripten, a string is another function's name, or a helper's code.
            is_alias = not key.startswith("$") and not text.startswith("=")
            code = to_javascript_name(text) if is_alias else text.removeprefix("=").rstrip().removesuffix(";")
            entry = parse_entry(f"var {name} = {code}\n;", line)
            entry.dependencies = [code] * is_alias
            return entry
        code, is_async = get_text(value), syntax.has_token(value, "async")
        if value.type == "method_definition":
            keyword = f"{'async ' * is_async}function{'*' * syntax.has_token(value, '*')}"
            code = f"{keyword} {get_text(get_field(value, 'parameters'))} {get_text(get_field(value, 'body'))}"
        is_function = value.type in (*syntax.FUNCTION_EXPRESSION_TYPES, "method_definition")
        entry = Entry([name], f"var {name} = {code};", line, is_async=is_async, is_function=is_function)
        entry.add_references(value)
        return entry

    def _get_line(self, node: Node) -> Line:
        return self._expansion.origins[node.start_point.row]

    def _create_error(self, node: Node, message: str, hint: str | None = None) -> Error:
        error = syntax.create_error_at(self._expansion, node, message, hint)
        return ComputedLibraryError(
            error.code, message, error.file, error.line, error.column, hint=hint, source_line=error.source_line
        )


def _is_truthy(flag: Node | None) -> bool:
    return get_text(flag) not in ("", "false", "0", "null", "undefined")
