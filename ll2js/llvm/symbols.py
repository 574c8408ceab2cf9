"""The symbol table of a module, as the LLVM process reports it."""

from typing import NamedTuple


class Symbol(NamedTuple):
    linkage: str
    """llvmlite's name for it: `external`, `internal`, `weak_any`, `external_weak`..."""
    is_defined: bool
    is_function: bool

    @property
    def is_local(self) -> bool:
        return self.linkage in ("internal", "private")

    @property
    def is_linkable(self) -> bool:
        """Whether this is a definition to which references from other modules can resolve."""
        return self.is_defined and not self.is_local and self.linkage not in ("available_externally", "appending")

    @property
    def needs_definition(self) -> bool:
        """Whether another module must define the symbol. A weak reference may stay undefined."""
        return self.linkage == "available_externally" or not (self.is_defined or self.linkage == "external_weak")


Symbols = dict[str, Symbol]
