"""The squarified treemap: divide a rectangle into tiles of given areas, greedily keeping them close to square."""

from collections.abc import Sequence

import attrs


@attrs.frozen
class Tile:
    x: float
    y: float
    width: float
    height: float


def compute_layout(sizes: Sequence[int], width: float, height: float) -> list[Tile]:
    """Divide `width` by `height` into one tile for each of `sizes`, which are positive and in descending order."""
    tiles: list[Tile] = []
    x = y = 0.0
    remaining = sum(sizes)
    while len(tiles) < len(sizes):
        side, length = sorted((width - x, height - y))
        row = _select_next_row(sizes, len(tiles), remaining * side / length)
        total = sum(row)
        thickness = length * total / remaining
        is_vertical = width - x >= height - y
        offset = 0.0
        for size in row:
            extent = side * size / total
            tiles.append(
                Tile(x, y + offset, thickness, extent) if is_vertical else Tile(x + offset, y, extent, thickness)
            )
            offset += extent
        x, y = (x + thickness, y) if is_vertical else (x, y + thickness)
        remaining -= total
    return tiles


def _select_next_row(sizes: Sequence[int], start: int, square_area: float) -> Sequence[int]:
    """Take `sizes` from `start` while the row's worst aspect ratio improves.

    `square_area` is the area of a square on the row's side, in the units of `sizes`.
    """
    total, worst_aspect = 0, float("inf")
    for end in range(start, len(sizes)):
        total += sizes[end]
        aspect = max(square_area * sizes[start] / total**2, total**2 / (square_area * sizes[end]))
        if aspect > worst_aspect:
            return sizes[start:end]
        worst_aspect = aspect
    return sizes[start:]
