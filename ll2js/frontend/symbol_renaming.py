"""Rename symbols to implement `--wrap`, `--defsym` and the local symbols of shared libraries."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

import attrs

from ll2js import archive
from ll2js.errors import Error
from ll2js.frontend import text_queries
from ll2js.frontend.units import Unit
from ll2js.options import LinkOptions

MAIN_NAMES = ("main", "__main_argc_argv", "__original_main")


@attrs.frozen
class LinkDirectives:
    """The flags that the link of a shared library or a module recorded: mainly, which definitions it exports."""

    directives: Sequence[tuple[str, str]]

    @classmethod
    def from_units(cls, units: Sequence[Unit]) -> LinkDirectives:
        """Collect the directives that `units` contain."""
        return cls([directive for unit in units for directive in archive.parse_directives(unit.original_text)])

    def get_patterns(self, kind: str) -> list[str]:
        """Return the pattern of each directive of this `kind`."""
        return [pattern for other, pattern in self.directives if other == kind]

    def is_local(self, name: str) -> bool:
        """Whether the directives hide the symbol `name`.

        As in a version script, an exact name takes precedence over a wildcard, and `*` comes last.
        """
        matches = [
            (pattern != name, pattern == "*", kind == "local")
            for kind, pattern in self.directives
            if kind in ("global", "local") and fnmatchcase(name, pattern)
        ]
        return bool(matches) and min(matches)[2]


def plan_renames(units: Sequence[Unit], options: LinkOptions) -> dict[Unit, dict[str, str]]:
    """Return, for each of `units` in which `options` or a library renames symbols, the new name for each old one."""
    renames = _localize_conflicts(units)
    wrapped_by_library = {
        unit.library_tag.library: wrapped
        for unit in units
        if unit.library_tag and (wrapped := LinkDirectives.from_units([unit]).get_patterns("wrap"))
    }
    for unit in units:
        wrapped_symbols = wrapped_by_library.get(unit.library_tag.library, []) if unit.library_tag else []
        # A shared library's references are bound by its own link.
        wrapped_symbols = [*wrapped_symbols, *(() if unit.library_tag and unit.is_member else options.wrapped_symbols)]
        if wrapped_symbols or options.symbol_aliases:
            redirected = _redirect_references(unit, wrapped_symbols, options.symbol_aliases)
            renames[unit] = redirected | renames.get(unit, {})
    return {unit: names for unit, names in renames.items() if names}


def check_aliases(units: Sequence[Unit], aliases: Mapping[str, str]) -> None:
    """Raise `Error` if one of `units` defines a name that `aliases` (`--defsym`) defines too."""
    for unit in units:
        for name in aliases:
            if name in unit.symbols and unit.symbols[name].is_linkable:
                raise Error("link", f"{name} is defined twice, here and by --defsym", unit.name)


def _redirect_references(unit: Unit, wrapped_symbols: Sequence[str], aliases: Mapping[str, str]) -> dict[str, str]:
    wrappers: dict[str, str] = {}
    for name in wrapped_symbols:
        wrappers |= {name: f"__wrap_{name}", f"__real_{name}": name}
    renames = {}
    for name, symbol in unit.symbols.items():
        if not symbol.is_defined or symbol.linkage == "available_externally":
            target = wrappers.get(name, name)
            for _ in aliases:
                target = aliases.get(target, target)
            renames[name] = target
    if "main" in wrapped_symbols:
        # The reference to `main` is in the C library's start-up code, so the definitions change names instead.
        exchanged = dict.fromkeys(MAIN_NAMES, "__real_main") | {"__wrap_main": "main", "__real_main": "__real_main"}
        renames |= {name: target for name, target in exchanged.items() if name in unit.symbols}
    return {name: target for name, target in renames.items() if name != target}


def _localize_conflicts(units: Sequence[Unit]) -> dict[Unit, dict[str, str]]:
    """Rename the definitions that a shared library binds locally, if another input defines the same name."""
    libraries: dict[str, list[Unit]] = {}
    for unit in dict.fromkeys(units):
        if unit.library_tag and unit.is_member:
            libraries.setdefault(unit.library_tag.library, []).append(unit)
    definers: dict[str, dict[str | None, None]] = {}
    for unit in sorted(units, key=lambda unit: unit.is_member) if libraries else ():
        for name, symbol in unit.symbols.items():
            if symbol.is_linkable and symbol.linkage == "external":
                definers.setdefault(name, {})[
                    unit.library_tag.library if unit.library_tag and unit.is_member else None
                ] = None
    renames: dict[Unit, dict[str, str]] = {}
    for library, members in libraries.items():
        visibility = LinkDirectives.from_units(members)
        is_symbolic, excludes_archives = map(visibility.get_patterns, ("symbolic", "exclude-libs"))
        local_names = {}
        for member in members:
            conflicts = [
                name
                for name, symbol in member.symbols.items()
                if symbol.is_linkable and len(definers.get(name, ())) > 1
            ]
            hidden = text_queries.find_hidden_symbols(member.text) if conflicts else set()
            is_excluded = excludes_archives and member.library_tag and not member.library_tag.is_direct
            for name in conflicts:
                is_preempted = is_symbolic and next(iter(definers[name])) != library
                if is_excluded or is_preempted or name in hidden or visibility.is_local(name):
                    local_names[name] = f"{name}.{library}"
        for member in members:
            renames[member] = {name: target for name, target in local_names.items() if name in member.symbols}
    return renames
