"""The teams that a room can have. Each differs in shape, so that colour isn't needed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from mazerace.names import Sentence

TeamShape = Literal["circle", "square", "star", "triangle", "diamond", "hexagon", "heart", "cross"]


class Team(Struct, frozen=True):
    name: Sentence
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")]
    shape: TeamShape


TEAMS = (
    Team("Red Circles", "#e5484d", "circle"),
    Team("Blue Squares", "#2f7de1", "square"),
    Team("Gold Stars", "#d99a00", "star"),
    Team("Green Triangles", "#1fa05a", "triangle"),
    Team("Purple Diamonds", "#9a5cff", "diamond"),
    Team("Orange Hexagons", "#ee7020", "hexagon"),
    Team("Pink Hearts", "#e555b0", "heart"),
    Team("Teal Crosses", "#0fa3ae", "cross"),
)

TeamNumber = Annotated[int, Meta(ge=0, lt=len(TEAMS))]
