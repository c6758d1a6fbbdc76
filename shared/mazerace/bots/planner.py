"""The built-in bots' brain among doors, portals, gates and ice.

It knows the best route, and leaves it as a person would: for a key or a portal that looks useful,
or by a way that seems to head for the goal. It makes each mistake only once, so it always finishes.
"""

from random import Random

from mazerace.bots.brain import View
from mazerace.bots.levels import Level
from mazerace.grid import Direction, Position, apart
from mazerace.movement.rule import State
from mazerace.movement.steps_left import StepsLeft

# Bots run on the server's event loop, so a search for a wrong plan must stay small.
_MOST_STATES_SEARCHED = 600
_PAUSES_ON_ICE = 2


class Planner:
    first_pauses = 6
    """How many junctions' worth of thought its first look takes."""

    def __init__(self, steps_left: StepsLeft, level: Level, random: Random) -> None:
        self.pauses = 0
        """How many junctions' worth of thought the last step took."""
        self._steps_left = steps_left
        self._movement = movement = steps_left.movement
        self._level = level
        self._random = random
        self._wrong_plan: list[Direction] = []
        self._has_erred_at: set[Position] = set()
        self._last_way: Direction | None = None
        best = set(steps_left.path())
        entrances = {movement.twin_of.get(tile, tile) for tile in best}
        lures = sorted({*movement.pickups, *movement.twin_of} - best - entrances)
        self._lures = {tile for tile in lures if random.random() < level.misplans}

    def choose(self, view: View) -> Direction:
        state = view.state
        ways = self._movement.ways(state)
        is_on_ice = state.tile in self._movement.ice
        back = self._last_way.opposite if self._last_way and not is_on_ice else None
        is_choice = len(ways.keys() - {back}) > 1
        self.pauses = is_choice * (_PAUSES_ON_ICE if is_on_ice else 1)
        if is_choice and not self._wrong_plan and state.tile not in self._has_erred_at:
            self._has_erred_at.add(state.tile)
            self._wrong_plan = self._way_to_lure(state) or self._slip(state, ways, back)
        if self._wrong_plan and self._wrong_plan[0] in ways:
            self._last_way = self._wrong_plan.pop(0)
        else:
            self._wrong_plan = []
            self._last_way = min(ways, key=lambda way: self._steps_left.at(ways[way]))
        return self._last_way

    def _way_to_lure(self, state: State) -> list[Direction]:
        """To a key or portal near by that the best route leaves alone."""
        routes: dict[State, list[Direction]] = {state: []}
        front = [state] if self._lures else []
        for here in front:  # It grows as it is read.
            if here.tile in self._lures:
                self._lures -= {here.tile, self._movement.twin_of.get(here.tile)}
                return routes[here]
            if len(routes[here]) < self._level.foresight and len(front) < _MOST_STATES_SEARCHED:
                for way, after in self._movement.ways(here).items():
                    if after not in routes and not self._movement.is_finished(after):
                        routes[after] = [*routes[here], way]
                        front.append(after)
        return []

    def _slip(
        self, state: State, ways: dict[Direction, State], back: Direction | None
    ) -> list[Direction]:
        """Now and then, a few steps down the wrong way that heads most nearly for the goal."""
        left = self._steps_left.at(state)
        ways = {way: it for way, it in ways.items() if self._steps_left.at(it) >= left}
        if self._random.random() >= self._level.slips:
            return []
        plan: list[Direction] = []
        for _ in range(self._random.randint(2, 14)):
            if not (onward := {way: it for way, it in ways.items() if way is not back}):
                break
            plan.append(min(onward, key=lambda way: self._from_goal(onward[way])))
            back, ways = plan[-1].opposite, self._movement.ways(onward[plan[-1]])
        return plan

    def _from_goal(self, state: State) -> int:
        return apart(state.tile, self._movement.terrain.goal)
