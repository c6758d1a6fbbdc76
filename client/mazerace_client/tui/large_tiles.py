"""How each tile looks when it is two or three lines high.

A picture is found by the tile's small glyph. In a picture, `a` and `b` stand for that glyph's two
characters, so that racers and pieces can still be told apart without colour.
"""

from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from rich.style import Style

from mazerace.grid import Direction
from mazerace.pieces import KEY_SHAPES
from mazerace_client.tui import palette, piece_looks, thin_walls

_LARGEST_SCALE = 3
# However small a maze is, its tiles leave room for this many rows.
_LEAST_ROWS = 15

Picture = tuple[str, ...]
Sizes = tuple[Picture, Picture]

_CUT_OUT = "ab╬"
"""Drawn dark on the body's colour."""

_RACER = ("▟ab▙", "▞▀▀▚"), (" ▄▄▄▄ ", "▐█ab█▌", "▗▛▀▀▜▖")
_GHOST = ("▟ab▙", "▛▞▚▜"), (" ▄▄▄▄ ", "▐█ab█▌", "▐▛▞▚▜▌")
_KEY = ("▐a▙▄", "▝▀▘▐"), ("▄▄▄   ", "█a█▀█▜", "▀▀▀   ")
_DOOR = ("█ab█", "╬╬╬╬"), ("╬╬╬╬╬╬", "██ab██", "╬╬╬╬╬╬")
_OPEN_DOOR = ("▞▀▀▚", "▌  ▐"), ("▄▀▀▀▀▄", "▌    ▐", "▌    ▐")
_DISC = ("▟ab▙", "▜██▛"), ("▗▟██▙▖", "██ab██", "▝▜██▛▘")
_DIAMOND = ("▗▟▙▖", "▝▜▛▘"), ("  ▟▙  ", " ████ ", "  ▜▛  ")
_HOLLOW_DIAMOND = ("▗▞▚▖", "▝▚▞▘"), ("  ▞▚  ", " █  █ ", "  ▚▞  ")
_SMALL_DOT = (" ▗▖ ", "    "), ("      ", "  ▝▘  ", "      ")
_LARGE_DOT = (" ▄▄ ", " ▀▀ "), ("      ", "  ██  ", "      ")
_SMALL_DOT_ON_ICE = ("░▗▖░", "░░░░"), ("░░░░░░", "░░▝▘░░", "░░░░░░")
_LARGE_DOT_ON_ICE = ("░▄▄░", "░▀▀░"), ("░░░░░░", "░░██░░", "░░░░░░")

_PICTURES: dict[str, Sizes] = {
    **{it.text: _RACER for it in (palette.YOU, *map(palette.rival, range(100)))},
    **{piece_looks.key(index).text: _KEY for index in range(len(KEY_SHAPES))},
    **{piece_looks.locked_door(index).text: _DOOR for index in range(len(KEY_SHAPES))},
    **{piece_looks.open_door(index).text: _OPEN_DOOR for index in range(len(KEY_SHAPES))},
    palette.GHOST.text: _GHOST,
    palette.CHECKPOINT.text: _DIAMOND,
    palette.CHECKPOINT_TAKEN.text: _HOLLOW_DIAMOND,
    palette.TRAIL.text: _SMALL_DOT,
    palette.PATH.text: _LARGE_DOT,
    piece_looks.on_ice(palette.TRAIL, no_color=True).text: _SMALL_DOT_ON_ICE,
    piece_looks.on_ice(palette.PATH, no_color=True).text: _LARGE_DOT_ON_ICE,
}
_PATTERNS = {palette.GOAL.text, *(piece_looks.gate(way).text for way in Direction)}


def scale_within(shape: tuple[int, ...], width: int, height: int) -> int:
    """The largest at which the whole maze shows, or 1 if it must scroll."""
    rows, cols = shape
    return max(1, min(height // max(rows, _LEAST_ROWS), width // (2 * cols), _LARGEST_SCALE))


@lru_cache(4096, typed=True)
def enlarged(tile: Segment, ground: str | None, scale: int) -> tuple[tuple[Segment, ...], ...]:
    """The tile's lines. `ground` is the colour that shows round its picture."""
    behind, style = Style(bgcolor=ground), tile.style or palette.PLAIN
    if isinstance(tile, palette.Label):
        return tuple((Segment(line, behind + style),) for line in _centred(tile.text, scale))
    is_pattern = tile.text in _PATTERNS or (
        tile.text[0] == tile.text[1] and tile.text not in _PICTURES and tile.text != "──"
    )
    if scale == 1 or is_pattern:
        return ((Segment(tile.text * scale, behind + style),),) * scale
    if tile.text in thin_walls.GLYPHS:
        lines = thin_walls.enlarged(tile.text, scale)
        return tuple((Segment(line, behind + style),) for line in lines)
    is_on_ice = style.bgcolor is not None and style.bgcolor.name == piece_looks.ICE_COLOUR
    if is_on_ice:
        behind = Style(bgcolor=style.bgcolor)
    colour = style.bgcolor if style.bgcolor and not (style.reverse or is_on_ice) else style.color
    body = behind + Style(color=colour)
    # Reversed, so that the glyph is cut out of the body where there is no colour.
    is_portal = colour is not None and colour.name == piece_looks.PORTAL_COLOUR
    ink = palette.WHITE if is_portal else palette.BLACK
    label = Style(color=colour, bgcolor=ink, reverse=True, bold=True, underline=style.underline)
    letters = str.maketrans("ab", tile.text)
    return tuple(
        tuple(
            Segment("".join(run).translate(letters), label if is_label else body)
            for is_label, run in groupby(line, _CUT_OUT.__contains__)
        )
        for line in _PICTURES.get(tile.text, _DISC)[scale - 2]
    )


def _centred(text: str, scale: int) -> Picture:
    """Text can't lie between two lines, but a dot can."""
    if scale > 1 and text in (palette.TRAIL.text, palette.PATH.text):
        return _SMALL_DOT[scale - 2]
    return tuple((text * (y == (scale - 1) // 2)).center(2 * scale) for y in range(scale))
