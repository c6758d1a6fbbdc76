"""How things look.

The terminal's own background shows through, so every colour here is a mid-tone or comes with
its own background, and every tile has a glyph that tells it apart without colour.
"""

import math
from functools import cache
from string import ascii_lowercase, ascii_uppercase

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from mazerace.grid import Position
from mazerace.wire.to_client import Player

# Colours are from the 256 that nearly every terminal has.
WALL_COLOUR, PATH_COLOUR, TRAIL_COLOUR = "color(60)", "color(38)", "color(172)"
START_COLOUR, GOAL_COLOUR, MISTAKE_COLOUR = "color(36)", "color(220)", "color(166)"
MISSED_COLOUR, CHECKPOINT_COLOUR = "color(248)", "color(213)"
NEAR_GOAL_COLOUR = "color(77)"
BLACK, WHITE = "color(16)", "color(231)"

PLAIN = Style()
BOLD = Style(bold=True)
FAINT = Style(color="color(244)")
ACCENT = Style(color="color(32)", bold=True)
GOOD = Style(color="color(36)", bold=True)
WARNING = Style(color=MISTAKE_COLOUR, bold=True)
CHOSEN = Style(color="color(32)", bold=True, reverse=True)
MEDALS = {
    "gold": Style(color=BLACK, bgcolor="color(220)", bold=True),
    "silver": Style(color=BLACK, bgcolor="color(250)", bold=True),
    "bronze": Style(color=BLACK, bgcolor="color(173)", bold=True),
}


class Label(Segment):
    """A tile that has no picture: however large it is drawn, its text stays in the middle."""


def label(text: str, colour: str) -> Label:
    return Label(*mark(text, colour))


def mark(glyph: str, colour: str) -> Segment:
    return Segment(glyph, Style(color=BLACK, bgcolor=colour, bold=True))


FLOOR = Segment("  ", PLAIN)
FOG = Segment("░░", Style(color="color(242)"))
TRAIL = Segment("··", Style(color=TRAIL_COLOUR, bold=True))
PATH = Segment("••", Style(color=PATH_COLOUR, bold=True))
PATH_TAKEN = label("••", PATH_COLOUR)
HINT = mark("••", "color(117)")
START = mark("S ", START_COLOUR)
GOAL = Segment("▀▄", Style(color=BLACK, bgcolor=WHITE))
CHECKPOINT = mark("◆ ", CHECKPOINT_COLOUR)
CHECKPOINT_TAKEN = Segment("◇ ", Style(color=CHECKPOINT_COLOUR))
# Reversed, so that it is the one solid racer where there is no colour.
YOU = Segment("@@", Style(color=GOAL_COLOUR, bgcolor=BLACK, bold=True, reverse=True))
GHOST = Segment("()", Style(color="color(244)", bold=True, underline=True))

# After Okabe and Ito's palette, which people with any kind of colour blindness can tell apart.
_RIVAL_COLOURS = [f"color({number})" for number in (74, 208, 36, 175, 33, 166, 250)]
_RIVAL_GLYPHS = ["<>", "[]", "{}", "++", "%%", "&&", "==", "$$", "><", "^^"]
_RIVAL_GLYPHS += map(str, range(10, 100))
_RIVAL_GLYPHS += (first + second for first in ascii_uppercase for second in ascii_lowercase)
_POINTERS = "→↘↓↙←↖↑↗"


def wall(no_color: bool) -> Segment:
    # As a background, a wall has none of the gaps that some terminals leave between glyphs.
    return Segment("██", PLAIN) if no_color else Segment("  ", Style(bgcolor=WALL_COLOUR))


@cache
def lit_wall(colour: str, no_color: bool) -> Segment:
    return Segment("▒▒", PLAIN) if no_color else Segment("  ", Style(bgcolor=colour))


def pointer(look: Segment, origin: Position, target: Position) -> Segment:
    """Points to a target that is out of view, and has its look."""
    turn = math.atan2(target[0] - origin[0], target[1] - origin[1]) / math.tau
    arrow = _POINTERS[round(turn * len(_POINTERS)) % len(_POINTERS)]
    return Segment(initial_of(look) + arrow, look.style)


def initial_of(look: Segment) -> str:
    """The one character that best stands for a tile: its number, or else its shape."""
    if look is GOAL:
        return "G"
    return look.text[1] if look.text[1].isdigit() else look.text[0]


@cache
def rival(look: int) -> Segment:
    return mark(
        _RIVAL_GLYPHS[look % len(_RIVAL_GLYPHS)], _RIVAL_COLOURS[look % len(_RIVAL_COLOURS)]
    )


def token_of(player: Player | None, you: int) -> Segment:
    if player is None:
        return Segment("??", FAINT)
    return YOU if player.id == you else rival(player.look)


def colour_of(token: Segment) -> Style:
    """Text in the colour by which a racer is known."""
    style = token.style or PLAIN
    return Style(color=style.color if style.reverse else style.bgcolor or style.color)


def badge(words: str, colour: str) -> Text:
    """Reversed, so that it stands out where there is no colour."""
    return Text.assemble(
        (f" {words} ", Style(color=colour, bgcolor=BLACK, bold=True, reverse=True))
    )


def swatch(tile: Segment) -> Text:
    return Text.assemble((tile.text, tile.style or PLAIN))


def cell(text: str, width: int, style: Style = PLAIN) -> Text:
    return fitted(Text.assemble((text, style)), width)


def fitted(text: Text, width: int) -> Text:
    """The text itself, cut or padded to so many columns, whatever its script."""
    text.truncate(max(1, width), overflow="ellipsis", pad=True)
    return text
