"""What a page is made of. Lengths are in points from the top left, unless a group scales them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mazerace.drawing.figures import Colour, Figure, Point

MM = 72 / 25.4
BLACK, GREY, WHITE = (0, 0, 0), (95, 95, 95), (255, 255, 255)

_QUARTER_CIRCLE = 0.5523
"""How far a curve's control points reach along the tangents, for it to follow a circle."""


class Shape(NamedTuple):
    path: str
    """As in SVG, but with only M, L, C and Z, and the letter repeated for every segment."""
    width: float = 0
    """Of its outline. With 0, it has none."""
    fill: Colour | None = None
    colour: Colour = BLACK
    is_square: bool = False
    """Whether the ends of its lines are square rather than round."""


class Text(NamedTuple):
    text: str
    x: float
    baseline: float
    size: float
    is_bold: bool = False
    colour: Colour = BLACK


class Group(NamedTuple):
    """Marks drawn about an origin at x and y, with a unit of `scale`."""

    marks: Sequence["Mark"]
    x: float
    y: float
    scale: float = 1


Mark = Shape | Text | Group


class Page(NamedTuple):
    width: float
    height: float
    marks: list[Mark]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


def line(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.3f} {y:.3f}" for x, y in points)


def oval(x: float, y: float, across: float, down: float | None = None) -> str:
    """`across` and `down` are its radii."""
    down = down or across
    k = _QUARTER_CIRCLE
    quarters = (
        ((1, k), (k, 1), (0, 1)),
        ((-k, 1), (-1, k), (-1, 0)),
        ((-1, -k), (-k, -1), (0, -1)),
        ((k, -1), (1, -k), (1, 0)),
    )
    curves = (
        " ".join(f"{x + u * across:.3f} {y + v * down:.3f}" for u, v in it) for it in quarters
    )
    return f"{line([(x + across, y)])}C{'C'.join(curves)}Z"


def shapes_of(figure: Figure) -> list[Shape]:
    return [
        Shape(line(it.points), it.width, None if it.width else it.colour, it.colour)
        for it in figure
    ]
