"""Saying what was wrong with a racer's plan, where pieces were the cause of a wrong turn."""

from collections.abc import Sequence
from itertools import pairwise

from mazerace.grid import Direction, neighbour
from mazerace.movement.rule import State
from mazerace.pieces import KEY_SHAPES
from mazerace.racing.course import Course


class PlanFaults:
    def __init__(self, course: Course) -> None:
        pieces, best = course.maze.pieces, set(course.movement.path_of(course.route))
        self._movement, self._steps_left = course.movement, course.steps_left
        doors = list(zip(pieces.doors, KEY_SHAPES, strict=False))
        self._spare_keys = {it.key: shape for it, shape in doors if it.key not in best}
        self._door_shapes = {it.door: shape for it, shape in doors}
        self._portal_numbers = {
            tile: number for number, pair in enumerate(pieces.portals, 1) for tile in pair
        }
        self._gates = {gate.at: gate.dir for gate in pieces.gates}
        self._best = best

    def name_of(self, states: Sequence[State]) -> str:
        """The first fault on this stretch, worded so that "cost 14 steps" can follow. Or ""."""
        return next(filter(None, (self._fault_of(*step) for step in pairwise(states))), "")

    def _fault_of(self, before: State, after: State) -> str:
        if after.tile in self._spare_keys and after.collected != before.collected:
            return f"the {self._spare_keys[after.tile]} key, which wasn't needed,"
        is_wrong = self._steps_left.at(after) >= self._steps_left.at(before)
        if after.tile in self._portal_numbers and (is_wrong or after.tile not in self._best):
            return f"portal {self._portal_numbers[after.tile]}"
        if after.tile in self._gates and (is_wrong or after.tile not in self._best):
            return "the way through a gate"
        if not is_wrong:
            return ""
        if after.tile in self._movement.ice:
            return "a wrong slide"
        for way in Direction:
            ahead = neighbour(after.tile, way)
            if self._movement.is_locked(after, ahead):
                return f"going to the {self._door_shapes[ahead]} door without its key"
            if self._gates.get(ahead) is way.opposite and ahead != before.tile:
                return "going to a gate that points the other way"
        return ""
