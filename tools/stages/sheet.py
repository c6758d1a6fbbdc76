"""Many mazes in one picture, to compare by eye."""

from PIL import Image, ImageDraw, ImageFont, ImageOps

from mazerace.drawing.pieces_image import image_with_pieces
from mazerace.maze import Maze

_SIDE, _MARGIN, _FONT_SIZE = 300, 24, 16
_DRAWN_TILE = 32


def contact_sheet(mazes: dict[str, Maze], columns: int) -> Image.Image:
    cell = _SIDE + _MARGIN
    sheet = Image.new("RGB", (columns * cell, -(-len(mazes) // columns) * cell), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(_FONT_SIZE)
    for index, (title, maze) in enumerate(mazes.items()):
        top, left = (cell * it for it in divmod(index, columns))
        without_legend = 0, 0, maze.width * _DRAWN_TILE, maze.height * _DRAWN_TILE
        picture = image_with_pieces(maze).crop(without_legend)
        draw.text((left, top + 4), title, "black", font)
        sheet.paste(ImageOps.contain(picture, (_SIDE, _SIDE)), (left, top + _MARGIN))
    return sheet
