"""Update phis after edges have moved to new source blocks."""

from ll2js.ir.values import Block


class MovedEdges:
    """Edges whose source block has changed. Phis are updated in one batch, since a phi can be very long."""

    def __init__(self) -> None:
        self._sources: dict[Block, dict[Block, Block]] = {}

    def add(self, target: Block, old: Block, new: Block) -> None:
        """Record that the edge from `old` to `target` now starts at `new`."""
        self._sources.setdefault(target, {})[old] = new

    def update_phis(self) -> None:
        for target, moved in self._sources.items():
            for phi in target.phis:
                phi.incoming_blocks = [moved.get(source, source) for source in phi.incoming_blocks]
