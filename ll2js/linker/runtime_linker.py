"""Link the runtime by free names: retain the reachable declarations, assign their output names, and print them."""

import itertools
import re
import string
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ll2js.linker.runtime_library import RuntimeLibrary, get_symbol_index, is_outside_factory
from ll2js.preprocess.fragments import Code, Declaration, Fragment, Reference, join_code, to_fragment

SKELETON_NAMES = ("root", "translated", "create", "options", "nodeFs")
"""The names that the skeleton of the output declares, rather than a template."""


class RuntimeLinker:
    """Resolves references in this order: `constants`, which are substituted at each use; `variables`, which are
    declared after the runtime's own, with these initializers unless empty; and the declarations of `library`. Any other
    name is a global of the host.
    """

    def __init__(self, library: RuntimeLibrary, constants: Mapping[str, Code], variables: Mapping[str, Code]) -> None:
        self._library, self._constants, self._variables = library, dict(constants), variables
        self._reachable: dict[str, Declaration] = {}

    def mark_reachable(self, root: Code) -> None:
        """Retain every declaration that `root` references, directly or indirectly."""
        worklist = [root]
        while worklist:
            for name in _get_referenced_names(self._substitute_constants(worklist.pop())):
                if name not in self._reachable and (declaration := self._find_declaration(name)):
                    self._reachable[name] = declaration
                    worklist.append(declaration.code)

    def get_reachable(self, names: Iterable[str]) -> dict[str, Declaration]:
        """The declaration of each of `names` that is reachable."""
        return {name: self._reachable[name] for name in names if name in self._reachable}

    def extract_variables(self, names: Iterable[str]) -> Fragment:
        """Remove the reachable variables `names` from the runtime, and return their declarations for an outer scope."""
        return join_code("", [t"var {self._reachable.pop(name).code};" for name in names])

    def define_constant(self, name: str, value: Code) -> None:
        """Define a constant `name` that depends on the reachable set, to which `value` must add nothing."""
        self._constants[name] = value

    def emit_declarations(self, *, outside_factory: bool, assigned_names: Collection[str] = ()) -> Fragment:
        """The reachable declarations that all instances share if `outside_factory`, or else those of an instance.

        An enclosing scope declares `assigned_names`, so their declarations become assignments.
        """
        names = [name for name, files in get_symbol_index().items() if is_outside_factory(files[0]) == outside_factory]
        names += [] if outside_factory else self._variables
        declarations = self.get_reachable(names).items()
        statements: list[Code] = [
            t"{Reference(name)}={declaration.code};" if name in assigned_names else declaration.code
            for name, declaration in declarations
            if not declaration.is_variable
        ]
        variables = (item for item in declarations if item[1].is_variable)
        for is_assigned, group in itertools.groupby(variables, lambda item: item[0] in assigned_names):
            # A declarator of one chunk has no initializer, so there is nothing to assign.
            codes = [declaration.code for _, declaration in group if not is_assigned or len(declaration.code) > 1]
            declarators = join_code("," if self._library.minified else ",\n", codes)
            statements.append(t"{'' if is_assigned else 'var '}{declarators};")
        return join_code("" if self._library.minified else "\n", statements)

    def print_code(self, parts: Sequence[Code], preserved: Collection[str], reserved: Collection[str]) -> list[str]:
        """The text of each of `parts`. Names in `preserved` stay, and no symbol is renamed to one in `reserved`."""
        fragments = [self._substitute_constants(part) for part in parts]
        use_counts = Counter(name for fragment in fragments for name in _get_referenced_names(fragment))
        output_names = self._assign_names(use_counts, preserved, reserved)
        return [
            "".join(chunk if isinstance(chunk, str) else output_names[chunk.name] for chunk in fragment)
            for fragment in fragments
        ]

    def _find_declaration(self, name: str) -> Declaration | None:
        if name in self._variables:
            value = self._variables[name]
            declarator = Reference(name) if value == "" else t"{Reference(name)}={value}"
            return Declaration(to_fragment(declarator), is_variable=True)
        return self._library.find_declaration(name)

    def _substitute_constants(self, code: Code) -> Fragment:
        chunks: list[str | Reference] = []
        for chunk in to_fragment(code):
            if isinstance(chunk, Reference) and chunk.name in self._constants:
                chunks += self._substitute_constants(self._constants[chunk.name])
            else:
                chunks.append(chunk)
        return tuple(chunks)

    def _assign_names(
        self, use_counts: Counter[str], preserved: Collection[str], reserved: Collection[str]
    ) -> dict[str, str]:
        """In minified output, the most frequently used symbols get the shortest names."""
        used_names = {*reserved, *preserved}
        short_names = (name for name in _generate_short_names() if name not in used_names)
        output_names = {}
        for name, _ in use_counts.most_common():
            output_name = name
            if name not in preserved and (name in self._reachable or name in SKELETON_NAMES):
                output_name = next(short_names) if self._library.minified else re.sub(r"\W", "$", name, flags=re.ASCII)
                while output_name in used_names:
                    output_name += "$"
                used_names.add(output_name)
            output_names[name] = output_name
        return output_names


def _get_referenced_names(fragment: Fragment) -> list[str]:
    return [chunk.name for chunk in fragment if isinstance(chunk, Reference)]


def _generate_short_names() -> Iterator[str]:
    """No name starts with a lower-case letter, as local variables do, or equals a global such as `Map`."""
    yield from string.ascii_uppercase
    for suffix in itertools.chain(string.ascii_lowercase, map(str, itertools.count())):
        yield from (letter + suffix for letter in string.ascii_uppercase)
