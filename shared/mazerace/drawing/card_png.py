"""Drawing a card: its words, beside the bare maze."""

import unicodedata

from PIL import Image, ImageDraw, ImageFont

from mazerace.drawing import typeface
from mazerace.drawing.card import HEIGHT, WIDTH, Card
from mazerace.drawing.figures import Colour
from mazerace.drawing.png import encoded
from mazerace.drawing.thin_walls import only_near_start, thin_wall_image
from mazerace.pieces import Terrain

_PAGE, _INK, _FAINT, _ACCENT = (20, 17, 43), (241, 238, 255), (171, 166, 207), (255, 200, 33)
_WALL, _FLOOR, _FOG = (59, 47, 148), (255, 255, 255), (43, 39, 80)
_MEDALS = {"gold": (255, 200, 33), "silver": (205, 212, 224), "bronze": (222, 146, 84)}
_MARGIN, _TEXT_WIDTH, _MAZE_SIDE = 56, 500, 550
_TILES_SHOWN_NEAR_START = 2.5


def card_png(card: Card, maze: Terrain) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), _PAGE)
    draw = ImageDraw.Draw(image)
    name = unicodedata.normalize("NFC", card.name)
    _write(draw, "MAZE RACE", 92, 40, _ACCENT)
    _write(draw, card.heading, 146, 36, _FAINT)
    _write(draw, "" if typeface.missing_letters(name) else name, 262, 64, _INK)
    _write(draw, card.figure, 384, 124, _INK)
    if card.medal:
        _draw_medal(draw, _MEDALS[card.medal])
        _write(draw, f"{card.medal.capitalize()} medal", 474, 42, _MEDALS[card.medal], indent=76)
    _write(draw, card.footing, 574, 34, _FAINT)

    picture = thin_wall_image(maze, _MAZE_SIDE - 24, _WALL, _FLOOR)
    if card.is_maze_covered:
        picture = only_near_start(picture, maze, _TILES_SHOWN_NEAR_START, _FOG)
    left = WIDTH - 40 - (_MAZE_SIDE + picture.width) // 2
    top = (HEIGHT - picture.height) // 2
    frame = left - 12, top - 12, left + picture.width + 12, top + picture.height + 12
    draw.rounded_rectangle(frame, 20, _FOG if card.is_maze_covered else _FLOOR)
    image.paste(picture, (left, top))
    if card.is_maze_covered:
        centre = left + picture.width / 2, HEIGHT / 2
        draw.text(centre, "?", _FAINT, ImageFont.truetype(typeface.BOLD, 150), anchor="mm")
    return encoded(image)


def _write(
    draw: ImageDraw.ImageDraw, text: str, baseline: int, size: int, ink: Colour, indent: int = 0
) -> None:
    """Smaller than `size` if that is what it takes to fit."""
    font = ImageFont.truetype(typeface.BOLD, size)
    if (width := font.getlength(text)) > _TEXT_WIDTH:
        font = font.font_variant(size=max(1, size * _TEXT_WIDTH // width))
    draw.text((_MARGIN + indent, baseline), text, ink, font, anchor="ls")


def _draw_medal(draw: ImageDraw.ImageDraw, metal: Colour) -> None:
    x, y = _MARGIN + 29, 464
    draw.polygon([(x - 26, y - 52), (x + 26, y - 52), (x + 8, y - 20), (x - 8, y - 20)], _WALL)
    draw.circle((x, y), 29, metal)
    draw.circle((x, y), 20, outline=_PAGE, width=3)
