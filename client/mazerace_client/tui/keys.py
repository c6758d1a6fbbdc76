"""The keys that point."""

from mazerace.maze import Direction

_KEYS = {
    Direction.UP: "up w k W K",
    Direction.DOWN: "down s j S J",
    Direction.LEFT: "left a h A H",
    Direction.RIGHT: "right d l D L",
}
DIRECTION_OF = {key: direction for direction, keys in _KEYS.items() for key in keys.split()}
