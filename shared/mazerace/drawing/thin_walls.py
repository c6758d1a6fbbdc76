"""A maze with thin walls and wide corridors, as the browser draws it, for a card."""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from mazerace.drawing.figures import ICE, Colour, figures_of
from mazerace.drawing.pieces_image import paste_figure
from mazerace.pieces import Terrain

_LARGEST_TILE = 64
_WALL_SHARE, _ROCK_SHARE = 0.36, 0.9
"""Of a tile's side. On ice a wall is something to aim at."""
_SMOOTHING = 2


def thin_wall_image(maze: Terrain, side: int, wall: Colour, floor: Colour) -> Image.Image:
    """It fits in a square of this side."""
    tile = min(_LARGEST_TILE, side // max(maze.walls.shape)) * _SMOOTHING
    image = Image.new("RGB", (maze.walls.shape[1] * tile, maze.walls.shape[0] * tile), floor)
    for row, col in maze.pieces.ice:
        paste_figure(image, ICE, tile, col * tile, row * tile)
    draw = ImageDraw.Draw(image)
    half = max(1.0, tile * (_ROCK_SHARE if maze.pieces.ice else _WALL_SHARE) / 2)
    # Each block of wall is drawn from the centre of its first tile to the centre of its last.
    for height, width in ((1, 1), (1, 2), (2, 1), (2, 2)):
        blocks = np.lib.stride_tricks.sliding_window_view(maze.walls, (height, width))
        for row, col in np.argwhere(blocks.all(axis=(2, 3))).tolist():
            left, top = (col + 0.5) * tile - half, (row + 0.5) * tile - half
            right, bottom = (col + width - 0.5) * tile + half, (row + height - 0.5) * tile + half
            if (height, width) == (1, 1):
                draw.ellipse((left, top, right, bottom), wall)
            else:
                across, down = half * (width - 1), half * (height - 1)
                draw.rectangle((left + across, top + down, right - across, bottom - down), wall)
    for (row, col), figure in figures_of(maze):
        paste_figure(image, figure, tile, col * tile, row * tile)
    return image.reduce(_SMOOTHING)


def only_near_start(image: Image.Image, maze: Terrain, tiles: float, cover: Colour) -> Image.Image:
    """The image of this maze, fading into `cover` so many tiles from the start."""
    tile = image.width / maze.walls.shape[1]
    x, y, radius = (maze.start[1] + 0.5) * tile, (maze.start[0] + 0.5) * tile, tiles * tile
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    soft = mask.filter(ImageFilter.BoxBlur(tile / 2))
    return Image.composite(image, Image.new("RGB", image.size, cover), soft)
