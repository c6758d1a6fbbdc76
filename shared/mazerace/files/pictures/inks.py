"""The colours of the pictures that we write."""

from enum import IntEnum

from mazerace.files import symbols


class Ink(IntEnum):
    FLOOR = 0
    WALL = 1
    PATH = 2
    START = 3
    GOAL = 4
    BOTH_ENDS = 5
    CHECKPOINT = 6
    VISITED = 7
    BUSY = 8
    """Where an animation is at work."""


# Reading a picture back depends on these exact values.
COLOURS = {
    Ink.FLOOR: (255, 255, 255),
    Ink.WALL: (0, 0, 0),
    Ink.PATH: (86, 180, 233),
    Ink.START: (0, 158, 115),
    Ink.GOAL: (213, 94, 0),
    Ink.BOTH_ENDS: (204, 121, 167),
    Ink.CHECKPOINT: (230, 159, 0),
    Ink.VISITED: (250, 240, 170),
    Ink.BUSY: (220, 30, 90),
}

MARKERS = {
    Ink.START: "S",
    Ink.GOAL: "G",
    Ink.BOTH_ENDS: symbols.BOTH_ENDS,
    Ink.CHECKPOINT: symbols.CHECKPOINT,
}
