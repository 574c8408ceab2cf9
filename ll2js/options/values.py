"""The structured values that inputs and options can have."""

from collections.abc import Mapping

import attrs


@attrs.frozen
class Source:
    """An in-memory input: IR text, bitcode, an archive or JavaScript. `name` identifies it in error messages."""

    name: str
    data: str | bytes


@attrs.frozen(kw_only=True)
class LinkOptions:
    """The linker flags that control symbol resolution."""

    undefined_symbols: tuple[str, ...] = ()
    """`-u`: the archive members that define these symbols are linked."""
    required_symbols: tuple[str, ...] = ()
    """`--require-defined`: like `undefined_symbols`, and a missing definition is an error."""
    wrapped_symbols: tuple[str, ...] = ()
    """`--wrap`: references to each symbol resolve to `__wrap_SYMBOL`."""
    symbol_aliases: Mapping[str, str] = attrs.field(factory=dict)
    """`--defsym`: maps each alias to its target."""
    allow_multiple_definition: bool = False
    whole_archives: tuple[str, ...] = ()
    """The names of the inputs whose members are all linked."""
    as_needed_libraries: tuple[str, ...] = ()
    """The names of the shared libraries whose constructors run only if one of their symbols is referenced."""
