"""Walls drawn as lines."""

from functools import cache

import numpy as np

from mazerace.grid import Position, Walls

# By which neighbours are walls: 1 for up, 2 for down, 4 for left and 8 for right.
GLYPHS = (
    *("▪ ", "╵ ", "╷ ", "│ ", "╴ ", "╯ ", "╮ ", "┤ "),
    *("╶─", "╰─", "╭─", "├─", "──", "┴─", "┬─", "┼─"),
)
_NEIGHBOURS = ((-1, 0), (1, 0), (0, -1), (0, 1))
# By which quarters are filled: 1 and 2 for the upper left and right, 4 and 8 for the lower.
_QUARTERS = np.array(list(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"))


def glyph_at(walls: Walls, tile: Position) -> str:
    """A line joins two walls that have floor beside them, so a block of wall is an outline."""
    (row, col), (height, width) = tile, walls.shape

    def is_inside(down: int, across: int) -> bool:
        return bool(0 <= row + down < height and 0 <= col + across < width)

    def is_wall(down: int, across: int) -> bool:
        return is_inside(down, across) and walls.item(row + down, col + across)

    def is_joined(down: int, across: int) -> bool:
        sides = ((across, down), (-across, -down))
        beside = [it for r, c in sides for it in ((r, c), (r + down, c + across))]
        is_buried = all(is_wall(*it) for it in beside if is_inside(*it))
        return is_wall(down, across) and not is_buried

    return GLYPHS[sum(1 << bit for bit, way in enumerate(_NEIGHBOURS) if is_joined(*way))]


@cache
def enlarged(glyph: str, scale: int) -> tuple[str, ...]:
    """In quarter blocks, since a line-drawing character can't lie between two columns."""
    up, down, left, right = (GLYPHS.index(glyph) >> bit & 1 for bit in range(4))
    dots = np.zeros((2 * scale, 4 * scale), dtype=np.intp)
    row, first, last = scale - 1, 2 * scale - 1, 2 * scale + 1
    dots[0 if up else row : None if down else row + 1, first:last] = 1
    dots[row, 0 if left else first : None if right else last] = 1
    filled = dots[::2, ::2] + 2 * dots[::2, 1::2] + 4 * dots[1::2, ::2] + 8 * dots[1::2, 1::2]
    return tuple("".join(line) for line in _QUARTERS[filled])
