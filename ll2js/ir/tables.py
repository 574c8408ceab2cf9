"""Function tables."""

import attrs

from ll2js.ir.types import Type
lazy from ll2js.ir.values import Function


@attrs.define(eq=False)
class Table:
    """The functions that a `call_indirect` can reach. They all have its signature."""

    signature: Type
    functions: list[Function]

    @property
    def padded_size(self) -> int:
        """asm.js requires a power of two."""
        return 1 << (len(self.functions) - 1).bit_length()
