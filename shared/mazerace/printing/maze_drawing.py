"""A maze with its ends and pieces, drawn as large as a box allows."""

from itertools import product
from typing import NamedTuple

import numpy as np

from mazerace.drawing.figures import figures_of
from mazerace.drawing.outside import blank_walls
from mazerace.grid import OFFSETS, Position
from mazerace.movement.rule import Movement
from mazerace.openings import Opening, openings_of
from mazerace.printing.marks import BLACK, MM, Box, Group, Mark, Shape, line, shapes_of
from mazerace.printing.pictures import PAIRS, Pair
from mazerace.printing.puzzle import Puzzle
from mazerace.printing.tiles import ice_shapes, solution_shape, wall_shapes

_LARGEST_TILE = 14 * MM
_SMALLEST_FIGURE, _SMALLEST_PICTURE = 3.2 * MM, 7 * MM
_WALL_SHARE, _THINNEST_WALL = 0.2, 0.2 * MM
"""A thin wall is a share of a tile: bold where a crayon fits, and fine where a pencil is needed."""
_ARROW = 0.36
"""Its length, as a share of the picture beside it."""
_LEAN = 0.38
"""The share of its side by which a picture moves over, to clear the outline of a shape."""


class _Span(NamedTuple):
    """Along one axis, something that reaches `before` and `after` points from a place in tiles."""

    place: float
    before: float = 0
    after: float = 0


class MazeDrawing:
    def __init__(self, puzzle: Puzzle, picture_side: float) -> None:
        """`picture_side` is for the pictures outside the openings, in points."""
        self._puzzle = puzzle
        maze = self._maze = puzzle.maze
        blank = blank_walls(maze)
        self._walls = maze.walls & ~blank
        self._has_thin_walls = not (self._walls[1::2, 1::2].any() or maze.ice)
        self._has_shape = bool(blank.any())
        self._openings = openings_of(maze) if puzzle.has_openings else ()
        for opening in self._openings:
            self._walls[opening.tiles[0]] = False
        self._side = picture_side if puzzle.pair else picture_side / 2
        self._spans = [self._spans_along(np.nonzero(~blank)[axis], axis) for axis in (0, 1)]

    def tile_in(self, box: Box) -> float:
        """The side of the largest tile with which everything fits."""
        return min(
            (room - first.before - last.after) / (last.place - first.place)
            for room, spans in zip((box.height, box.width), self._spans, strict=True)
            for first, last in product(spans, spans)
            if last.place > first.place
        )

    def pair_in(self, box: Box) -> Pair | None:
        """None if the ends are lettered, as they are where pictures would be too small."""
        is_large = self._openings or self._figure_side(self._tile(box)) >= _SMALLEST_PICTURE
        return PAIRS[self._puzzle.pair] if self._puzzle.pair and is_large else None

    def marks_in(self, box: Box) -> Group:
        tile = self._tile(box)
        down, across = (_middle(spans, tile) for spans in self._spans)
        marks = [*self._ground(tile), *self._figures(tile, self.pair_in(box))]
        x, y = (box.left + box.right) / 2 - across, (box.top + box.bottom) / 2 - down
        return Group(marks, x, y, tile)

    def _tile(self, box: Box) -> float:
        return min(self.tile_in(box), _LARGEST_TILE)

    def _figure_side(self, tile: float) -> float:
        return max((1.55 if self._has_thin_walls else 1) * tile, _SMALLEST_FIGURE)

    def _spans_along(self, drawn: np.ndarray, axis: int) -> list[_Span]:
        spans = [_Span(int(drawn.min()) - 0.5), _Span(int(drawn.max()) + 0.5)]
        for opening in self._openings:
            offset, half = self._picture_offset(opening)[axis], self._side / 2
            spans.append(_Span(self._mouth(opening)[axis], half - offset, half + offset))
        return spans

    def _mouth(self, opening: Opening) -> tuple[float, float]:
        """The row and column where the opening meets the outside."""
        (row, col), (down, right) = opening.tiles[0], OFFSETS[opening.outward]
        reach = 0 if self._has_thin_walls else 0.5
        return row + reach * down, col + reach * right

    def _picture_offset(self, opening: Opening) -> tuple[float, float]:
        """Points down and right from the mouth."""
        down, right = OFFSETS[opening.outward]
        out, aside = (_ARROW + 0.56) * self._side, _LEAN * self._side * self._has_shape
        return out * down + aside * right, out * right + aside * down

    def _ground(self, tile: float) -> list[Shape]:
        is_thin = self._has_thin_walls
        thickness = max(_WALL_SHARE, _THINNEST_WALL / tile) if is_thin else 1
        shapes = ice_shapes(self._maze.pieces.ice)
        shapes += wall_shapes(self._walls, thickness, is_square=not is_thin)
        if self._puzzle.path:
            legs = Movement(self._maze).legs_of(self._puzzle.path)
            if self._openings:
                legs[0].insert(0, self._openings[0].tiles[0])
                legs[-1].append(self._openings[1].tiles[0])
            shapes.append(solution_shape(legs, 0.7 if is_thin else 0.45))
        return shapes

    def _figures(self, tile: float, pair: Pair | None) -> list[Mark]:
        *pieces, start, goal = (
            (at, Group(shapes_of(figure), 0, 0)) for at, figure in figures_of(self._maze)
        )
        if pair:
            start, goal = (start[0], pair.start), (goal[0], pair.goal)
        if not self._openings:
            return _on_tiles([*pieces, start, goal], self._figure_side(tile) / tile)
        return [
            *_on_tiles(pieces, self._figure_side(tile) / tile),
            self._outside(self._openings[0], start[1], tile, is_entrance=True),
            self._outside(self._openings[1], goal[1], tile, is_entrance=False),
        ]

    def _outside(self, opening: Opening, picture: Mark, tile: float, *, is_entrance: bool) -> Group:
        """An arrow through the opening, and a picture beyond it."""
        down, right = OFFSETS[opening.outward]
        length = _ARROW * self._side
        tail, tip = (length, 0.1 * length) if is_entrance else (0.1 * length, length)
        neck = (tail + tip) / 2

        def at(out: float, aside: float = 0) -> tuple[float, float]:
            return out * right + aside * down, out * down + aside * right

        (y, x), (row, col) = self._picture_offset(opening), self._mouth(opening)
        marks: list[Mark] = [
            Shape(line([at(tail), at(neck)]), 0.16 * length),
            Shape(line([at(neck, 0.28 * length), at(tip), at(neck, -0.28 * length)]), fill=BLACK),
            Group([picture], x, y, self._side),
        ]
        return Group(marks, col, row, 1 / tile)


def _on_tiles(figures: list[tuple[Position, Group]], side: float) -> list[Mark]:
    """A figure is `side` tiles wide, unless it would then cover another."""
    marks: list[Mark] = []
    for (row, col), figure in figures:
        gaps = [max(abs(row - r), abs(col - c)) for (r, c), _ in figures if (r, c) != (row, col)]
        marks.append(Group([figure], col, row, min([side, *gaps])))
    return marks


def _middle(spans: list[_Span], tile: float) -> float:
    first = min(it.place * tile - it.before for it in spans)
    return (first + max(it.place * tile + it.after for it in spans)) / 2
