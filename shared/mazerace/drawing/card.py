"""What a card says. It is the picture that a chat shows for a link to a result or a stage."""

from typing import NamedTuple

WIDTH, HEIGHT = 1200, 630


class Card(NamedTuple):
    heading: str
    name: str
    """Left out if the typeface lacks any of its letters."""
    figure: str
    """The largest words: a time, as a rule."""
    medal: str | None
    footing: str
    is_maze_covered: bool
