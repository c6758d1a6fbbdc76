"""How each piece looks. No glyph here is a racer's, and none needs its colour to be told apart."""

from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from mazerace.grid import Direction
from mazerace_client.tui import palette
from mazerace_client.tui.palette import BLACK, WHITE

ICE_COLOUR, PORTAL_COLOUR, GATE_COLOUR = "color(153)", "color(93)", "color(150)"
# In the order of KEY_SHAPES: amber, sky blue and pink.
KEY_COLOURS = ("color(214)", "color(39)", "color(205)")
_SHAPES, _HOLLOW_SHAPES = "●▲■", "○△□"
# Two full squares side by side would merge into a bar.
_DOORS = ("●●", "▲▲", "▪▪")
_ARROWS = dict(zip(Direction, "↑↓←→", strict=True))

ICE = Segment("░░", Style(color="color(195)", bgcolor=ICE_COLOUR))


def key(index: int) -> Segment:
    return Segment(f"{_SHAPES[index]}¬", Style(color=KEY_COLOURS[index], bold=True))


def key_not_held(index: int) -> Segment:
    return Segment(f"{_HOLLOW_SHAPES[index]} ", palette.FAINT)


def locked_door(index: int) -> Segment:
    # Reversed, so that it is as solid as a wall where there is no colour.
    style = Style(color=KEY_COLOURS[index], bgcolor=BLACK, reverse=True)
    return Segment(_DOORS[index], style)


def open_door(index: int) -> Segment:
    return Segment(_HOLLOW_SHAPES[index] * 2, Style(color=KEY_COLOURS[index]))


def portal(index: int) -> Segment:
    return Segment(f"Ω{index + 1}", Style(color=WHITE, bgcolor=PORTAL_COLOUR, bold=True))


def gate(direction: Direction) -> Segment:
    return palette.mark(_ARROWS[direction] * 2, GATE_COLOUR)


def on_ice(floor: Segment, no_color: bool) -> Segment:
    """Ice with a trail, a path or a hint on it, which must still be told from bare floor."""
    if floor is palette.FLOOR:
        return ICE
    if no_color:
        return Segment(ICE.text[0] + floor.text[1], floor.style)
    if floor.style and floor.style.bgcolor:
        return palette.label(floor.text, palette.PATH_COLOUR)
    colour = "color(130)" if floor is palette.TRAIL else "color(25)"
    return Segment(floor.text, Style(color=colour, bgcolor=ICE_COLOUR, bold=True))


def slide_start(path: Segment, direction: Direction) -> Segment:
    """A path crosses itself on ice, so it needs an arrow wherever a slide sets off."""
    return palette.Label(path.text[0] + _ARROWS[direction], path.style)


def under(racer: Segment, piece: Segment) -> Segment:
    """Half of each, in the racer's colour."""
    return Segment(racer.text[0] + palette.initial_of(piece), racer.style)


def emphasised(piece: Segment) -> Segment:
    style = piece.style or palette.PLAIN
    return Segment(piece.text, style + Style(reverse=not style.reverse, underline=True))


_EXAMPLES = {
    "checkpoints": [palette.CHECKPOINT],
    "doors": [key(0), locked_door(0)],
    "portals": [portal(0), portal(0)],
    "gates": [gate(Direction.RIGHT)],
    "ice": [ICE],
}


def rule_line(kind: str, rule: str) -> Text:
    """A kind's rule, after what the kind looks like."""
    return Text(" ").join([*map(palette.swatch, _EXAMPLES.get(kind, [])), Text(rule, palette.BOLD)])
