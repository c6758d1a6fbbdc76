"""A maze with doors, portals, gates or ice as pixels, with their rules below it."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazerace.drawing.figures import ICE, WALL_AMONG_PIECES, Figure, figures_of, legend_of
from mazerace.drawing.inks import COLOURS, Ink
from mazerace.drawing.outside import blank_walls
from mazerace.grid import Position
from mazerace.pieces import Terrain

_LARGEST_TILE = 32
# Within what can be opened again, legend included.
_MOST_PIXELS, _LONGEST_SIDE = 17_000_000, 19_000
_LEGEND_WIDTH, _LEGEND_LINE, _LEGEND_FIGURE, _LEGEND_FONT = 560, 32, 26, 16
_SMOOTHING = 4


def image_with_pieces(maze: Terrain, legs: Sequence[Sequence[Position]] = ()) -> Image.Image:
    """`legs` are the unbroken lines of a path to draw."""
    walls = maze.walls & ~blank_walls(maze)
    tile = min(
        _LARGEST_TILE, math.isqrt(_MOST_PIXELS // walls.size), _LONGEST_SIDE // max(walls.shape)
    )
    grid = Image.fromarray(walls.astype(np.uint8).repeat(tile, axis=0).repeat(tile, axis=1))
    grid.putpalette([*COLOURS[Ink.FLOOR], *WALL_AMONG_PIECES])
    legend = legend_of(maze.pieces)
    size = max(grid.width, _LEGEND_WIDTH), grid.height + _LEGEND_LINE * len(legend) + 16
    image = Image.new("RGB", size, COLOURS[Ink.FLOOR])
    image.paste(grid)
    draw = ImageDraw.Draw(image)

    for row, col in maze.pieces.ice:
        paste_figure(image, ICE, tile, col * tile, row * tile)
    for leg in legs:
        points = [((col + 0.5) * tile, (row + 0.5) * tile) for row, col in leg]
        draw.line(points, COLOURS[Ink.PATH], max(1, tile // 3), joint="curve")
    for (row, col), figure in figures_of(maze):
        paste_figure(image, figure, tile, col * tile, row * tile)

    font = ImageFont.load_default(_LEGEND_FONT)
    for line, (figures, rule) in enumerate(legend):
        top = grid.height + 12 + line * _LEGEND_LINE
        for place, figure in enumerate(figures):
            paste_figure(image, figure, _LEGEND_FIGURE, 8 + place * _LEGEND_LINE, top)
        draw.text((14 + 2 * _LEGEND_LINE, top + 3), rule, COLOURS[Ink.WALL], font)
    return image


def paste_figure(image: Image.Image, figure: Figure, side: int, left: int, top: int) -> None:
    small = _image_of(figure, side)
    image.paste(small, (left, top), small)


@lru_cache(64)
def _image_of(figure: Figure, side: int) -> Image.Image:
    """Pillow doesn't smooth edges, so the figure is drawn large and then reduced."""
    large = side * _SMOOTHING
    image = Image.new("RGBA", (large, large))
    draw = ImageDraw.Draw(image)
    for stroke in figure:
        points = [((x + 0.5) * large, (y + 0.5) * large) for x, y in stroke.points]
        if stroke.width:
            draw.line(points, stroke.colour, math.ceil(stroke.width * large), joint="curve")
        else:
            draw.polygon(points, stroke.colour)
    return image.reduce(_SMOOTHING)
