"""Keeping a maze inside an outline. An outline is a grid of cells, true where the maze may go."""

import numpy as np
from numpy.typing import NDArray

from mazerace.generators.generation_steps import GenerationSteps, closed_cells, passages
from mazerace.generators.seeded_random import SeededRandom
from mazerace.generators.spanning import draw_moments, minimum_tree
from mazerace.grid import MazeError, Walls
from mazerace.settings.groups import Shape

Outline = NDArray[np.bool_]

_FEWEST_CELLS = 9
# Whole numbers, because a sine could round differently on another machine, and change a maze.
_STAR = (
    (0, -100), (29, -37), (100, -24), (48, 24), (62, 100),
    (0, 62), (-62, 100), (-48, 24), (-100, -24), (-29, -37),
)  # fmt: skip


def outline_of(shape: Shape, across: int, down: int) -> Outline:
    """As large as fits without being stretched, in the middle."""
    side = min(across, down)
    y, x = np.mgrid[:down, :across]
    x, y = (2 * x + 1 - across) / side, (2 * y + 1 - down) / side
    match shape:
        case "circle":
            inside = x * x + y * y <= 1
        case "diamond":
            inside = abs(x) + abs(y) <= 1 + 1 / side
        case "heart":
            lobes = (abs(x) - 0.48) ** 2 + (y + 0.45) ** 2 <= 0.3
            inside = lobes | ((y >= -0.3) & (abs(x) * 1.2 + y <= 1.05) & (abs(x) < 1))
        case "star":
            inside = _inside_polygon(_STAR, x * 96, y * 96)
    return largest_part(inside)[0]


def largest_part(outline: Outline) -> tuple[Outline, int]:
    """Its largest connected part, and how many parts it had. Raises MazeError if that is tiny."""
    numbers = np.arange(outline.size).reshape(outline.shape)
    across, down = outline[:, :-1] & outline[:, 1:], outline[:-1] & outline[1:]
    near = np.concatenate([numbers[:, :-1][across], numbers[:-1][down]])
    far = np.concatenate([numbers[:, 1:][across], numbers[1:][down]])
    # Each cell takes the lowest number in its part, from its neighbours and then from theirs.
    part = numbers.ravel().copy()
    while not np.array_equal(part[near], part[far]):
        np.minimum.at(part, np.maximum(part[near], part[far]), np.minimum(part[near], part[far]))
        while not np.array_equal(further := part[part], part):
            part = further
    sizes = np.bincount(part[outline.ravel()], minlength=1)
    if sizes.max() < _FEWEST_CELLS:
        raise MazeError("At this size the shape leaves no space for a maze: make the maze larger.")
    return np.equal(part.reshape(outline.shape), sizes.argmax()), int(np.count_nonzero(sizes))


def outside_of(outline: Outline) -> Walls:
    """The tiles that are no cell of the outline, and don't lie between its cells."""
    inside = np.zeros((2 * outline.shape[0] + 1, 2 * outline.shape[1] + 1), dtype=np.bool_)
    inside[1::2, 1::2] = outline
    inside[1::2, 2:-1:2] = outline[:, :-1] & outline[:, 1:]
    inside[2:-1:2, 1::2] = outline[:-1] & outline[1:]
    inside[2:-1:2, 2:-1:2] = inside[1:-2:2, 2:-1:2] & inside[3::2, 2:-1:2]
    return ~inside


def perfect_within(whole: GenerationSteps, outside: Walls, rng: SeededRandom) -> GenerationSteps:
    """Cut a maze down to the shape, and join up the parts that this leaves."""
    height, width = outside.shape
    tiles = passages(width, height)
    # The tree takes the passages that were open, then others inside, and those outside last.
    rank = np.where(outside.ravel()[tiles], 2, whole.after().ravel()[tiles]).astype(np.int64)
    weights = rank << 60 | draw_moments(tiles.size, rng) & ((1 << 60) - 1)
    is_opened = minimum_tree(width // 2, height // 2, weights) & ~outside.ravel()[tiles]
    before = closed_cells(width, height) | outside
    return GenerationSteps(before, tiles[is_opened], weights[is_opened])


def _inside_polygon(
    corners: tuple[tuple[int, int], ...], x: NDArray[np.float64], y: NDArray[np.float64]
) -> Outline:
    """A point is inside if a line from it to the right crosses an odd number of edges."""
    inside = np.zeros(x.shape, dtype=np.bool_)
    for (x1, y1), (x2, y2) in zip(corners, (*corners[1:], corners[0]), strict=True):
        inside ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) * (x2 - x1) / (y2 - y1))
    return inside
