"""The metadata of an instruction, parsed."""

from collections.abc import Mapping

import attrs


@attrs.frozen(eq=False)
class TbaaType:
    """A node of the type-based alias analysis hierarchy.

    Nodes are compared by identity. Each parsed module has its own roots, and types under different roots may alias.
    """

    name: str
    members: tuple[tuple[TbaaType, int], ...] = ()
    """A struct's fields with their byte offsets, or a scalar's parent at offset 0."""


@attrs.frozen
class TbaaTag:
    """An access of type `access_type` at `offset` bytes into a `base_type`."""

    base_type: TbaaType
    access_type: TbaaType
    offset: int


@attrs.frozen
class InstMetadata:
    tbaa: TbaaTag | None = None
    value_ranges: tuple[tuple[int, int], ...] = ()
    """From `!range`: half-open intervals of unsigned values, which wrap around if the end is below the start."""
    branch_weights: tuple[int, ...] = ()
    """From `!prof`: one for each target of a terminator."""
    nodes: Mapping[str, str] = attrs.field(factory=dict)
    """Every attachment as written, such as `{"tbaa": "!7"}`, for IR that is handed back to LLVM."""
