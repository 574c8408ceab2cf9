"""The unit in which users' JavaScript is linked: a top-level declaration, with the names that it references."""

import attrs
lazy from tree_sitter import Node

from ll2js.preprocess.directives import Expansion, Line
lazy from ll2js.preprocess import syntax


@attrs.define
class Entry:
    """One top-level declaration. A function that C calls as `name` is `_name` in JavaScript."""

    names: list[str]
    code: str
    line: Line
    free_names: list[str] = attrs.field(factory=list)
    typeof_operands: set[str] = attrs.field(factory=set)
    """The names that the code tests with `typeof`, and which therefore need not exist."""
    required_methods: list[str] = attrs.field(factory=list)
    """The methods that the code calls without testing for them, such as `FS.open`."""
    dependencies: list[str] = attrs.field(factory=list)
    """From `__deps`, as JavaScript names."""
    postset: Entry | None = None
    """From `__postset`: statements that run once every entry is initialized."""
    is_async: bool = False
    has_async_flag: bool = False
    """From `__async`. `is_async` is also true of a function with the `async` keyword."""
    is_function: bool = False
    has_i53_abi: bool = False
    """From `__i53abi`: the function receives an i64 as a number."""

    def add_references(self, node: Node) -> None:
        """Record the names that `node`, a part of this entry's code, references."""
        self.free_names += syntax.find_free_names(node)
        self.typeof_operands |= syntax.find_typeof_operands(node)
        self.required_methods += syntax.find_required_methods(node)


def to_javascript_name(name: str) -> str:
    """The JavaScript name of the library entry `name`: `$helper` is `helper`, and C's `f` is `_f`."""
    return name[1:] if name.startswith("$") else f"_{name}"


def parse_entry(code: str, line: Line) -> Entry:
    """The entry for the statements `code`, whose errors are reported at `line`."""
    program = syntax.parse_script(Expansion(code, (line,)))
    entry = Entry(syntax.get_declared_names(program), code, line)
    entry.add_references(program)
    return entry
