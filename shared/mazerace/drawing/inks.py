"""What each tile of a drawing shows, and its colour in a picture."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from mazerace.grid import Position
from mazerace.pieces import Terrain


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


def inks_of(maze: Terrain, path: list[Position] | None = None) -> NDArray[np.uint8]:
    inks = maze.walls.astype(np.uint8)
    if path:
        inks[tuple(np.transpose(path))] = Ink.PATH
    for checkpoint in maze.pieces.checkpoints:
        inks[checkpoint] = Ink.CHECKPOINT
    inks[maze.start] = Ink.START
    inks[maze.goal] = Ink.BOTH_ENDS if maze.start == maze.goal else Ink.GOAL
    return inks
