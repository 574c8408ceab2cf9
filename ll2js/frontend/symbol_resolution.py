"""Symbol resolution among the user's inputs: select the archive members to link, and find duplicate definitions."""

from collections.abc import Collection, Iterable, Sequence

from ll2js.errors import Error
from ll2js.frontend import text_queries
from ll2js.frontend.units import Unit

_SCRIPT_PREFIX = "__em_js__"
"""The variable that `EM_JS` defines counts as the definition of its function."""


def select_units(
    units: Sequence[Unit], root_symbols: Iterable[str], as_needed_libraries: Collection[str]
) -> list[Unit]:
    """Return the `units` to link: each non-member, and the first member to define each undefined symbol.

    `root_symbols` start out undefined. Loading a shared library runs all its constructors before those of its
    dependents, and the result is in that order. A library in `as_needed_libraries` is loaded only if one of its members
    is selected.
    """
    # A library contains copies of its dependencies, so the last occurrence of each follows all its dependents.
    last_indices = {unit.library_tag.library: index for index, unit in enumerate(units) if unit.library_tag}
    units = list(dict.fromkeys(units))
    members: dict[str, Unit] = {}
    for unit in units:
        for name, symbol in unit.symbols.items() if unit.is_member else ():
            if symbol.is_linkable:
                members.setdefault(name.removeprefix(_SCRIPT_PREFIX), unit)
    selected: set[Unit] = set()
    defined: set[str] = set()
    worklist = list(root_symbols)

    def select_unit(unit: Unit) -> None:
        selected.add(unit)
        defined.update(name.removeprefix(_SCRIPT_PREFIX) for name, symbol in unit.symbols.items() if symbol.is_linkable)
        worklist.extend(name for name, symbol in unit.symbols.items() if symbol.needs_definition)
        for initializer in initializers.pop(unit.library_tag.library, ()) if unit.library_tag else ():
            select_unit(initializer)

    initializers: dict[str, list[Unit]] = {}
    for unit in units:
        if unit.library_tag and unit.library_tag.is_direct and text_queries.has_constructors_or_destructors(unit.text):
            initializers.setdefault(unit.library_tag.library, []).append(unit)
    for unit in units:
        if not unit.is_member:
            select_unit(unit)
    for library in [library for library in initializers if library not in as_needed_libraries]:
        for unit in initializers.pop(library):
            select_unit(unit)
    for name in worklist:
        if name not in defined and name in members:
            select_unit(members[name])
    linked = [unit for unit in units if unit in selected]
    return sorted(
        linked, key=lambda unit: -last_indices[unit.library_tag.library] if unit.library_tag and unit.is_member else 1
    )


def find_duplicates(units: Sequence[Unit], is_allowed: bool) -> list[tuple[Unit, str]]:
    """Return each strong definition in `units` after the first of its name. Raise `Error` unless `is_allowed`."""
    definers: dict[str, Unit] = {}
    duplicates = []
    for unit in units:
        for name, symbol in unit.symbols.items():
            if symbol.is_defined and symbol.linkage == "external" and definers.setdefault(name, unit) is not unit:
                duplicates.append((unit, name))
    if duplicates and not is_allowed:
        unit, name = duplicates[0]
        hint = "leave one of them out, rename one, or make one static"
        raise Error("link", f"{name} is defined twice, here and in {definers[name].name}", unit.name, hint=hint)
    return duplicates
