"""The themes. Each swaps some of the palette's colours for others, on every screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mazerace_client.tui.palette import (
    MISTAKE_COLOUR,
    NEAR_GOAL_COLOUR,
    START_COLOUR,
    TRAIL_COLOUR,
    WALL_COLOUR,
)
from mazerace_client.tui.piece_looks import GATE_COLOUR, KEY_COLOURS, PORTAL_COLOUR


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    """Stored in the profile."""
    title: str
    about: str
    swaps: Mapping[str, str] = field(default_factory=dict)
    has_thin_walls: bool = False


THEMES = (
    Theme("dusk", "Dusk", "Slate walls and an amber trail."),
    Theme("hedge", "Hedge", "A garden maze.", {WALL_COLOUR: "color(28)"}),
    Theme(
        "neon",
        "Neon",
        "Violet walls and a pink trail.",
        {WALL_COLOUR: "color(55)", TRAIL_COLOUR: "color(199)", PORTAL_COLOUR: "color(31)"},
    ),
    Theme(
        "thin",
        "Thin walls",
        "Walls are lines, as in a maze on paper.",
        {WALL_COLOUR: "color(68)"},
        has_thin_walls=True,
    ),
    Theme(
        "colour-blind",
        "Colour-blind",
        "Grey walls, and blue in place of green.",
        {
            WALL_COLOUR: "color(242)",
            START_COLOUR: "color(27)",
            NEAR_GOAL_COLOUR: "color(39)",
            MISTAKE_COLOUR: "color(202)",
            GATE_COLOUR: "color(253)",
            KEY_COLOURS[2]: "color(132)",
        },
    ),
)


def theme_named(name: str) -> Theme:
    """A name from a later release gives the usual theme."""
    return next((theme for theme in THEMES if theme.name == name), THEMES[0])
