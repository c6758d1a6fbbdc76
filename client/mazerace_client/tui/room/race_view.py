"""The maze during a race, with the racers on it."""

import math
from functools import partial

from rich.segment import Segment

from mazerace.grid import Position
from mazerace.movement.rule import State
from mazerace.wire.to_client import Player
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui import palette, piece_looks
from mazerace_client.tui.jump_marks import JumpMarks
from mazerace_client.tui.maze_look import MazeLook
from mazerace_client.tui.themes import theme_named
from mazerace_client.tui.torchlight import UNSEEN, Torchlight
from mazerace_client.tui.widgets.tile_view import TileView

FINISH_SECONDS = 0.9
"""How long the light takes to spread from the goal through the walls."""

_ENDS_LIT_MS = 2000
_GO_MS = 500
_FINISH_STEPS = 12
_FINISH_COLOURS = [f"color({number})" for number in (230, 228, 220, 220, 214, 178)]
_DIM_WALL = Segment("▓▓", palette.PLAIN)


class RaceView(TileView):
    followed_id = 0
    """The rival whom the view follows while we aren't running, or 0."""
    followed_state: State
    finished_at: float | None = None
    """When our racer finished."""
    marks: dict[Position, Segment]
    """What a map should show: whatever is still to be reached, and the racers."""
    _race: RaceState
    _torch: Torchlight | None = None
    _frame: object
    _rivals_skipped = 0

    def begin(self, race: RaceState, profile: Profile) -> None:
        self._race, self.followed_id = race, 0
        # Somebody who comes back after finishing has already seen their finish.
        self.finished_at = -math.inf if race.you in race.times_ms else None
        self._torch = Torchlight(race.start.fog) if race.start.fog and race.runner else None
        self._use_theme(profile.theme)
        self.centre_on(race.position_of(race.you) or race.maze.start)

    def follow_next(self) -> None:
        self._rivals_skipped += 1

    def draw(
        self,
        now: float,
        profile: Profile,
        players: dict[int, Player],
        ghost: RecordedRun | None,
        key_wanted: Position | None,
    ) -> bool:
        """Returns whether anything changed."""
        if profile.theme != self._theme_name:
            self._use_theme(profile.theme)
        race, look = self._race, self._maze_look
        running = {
            who: it.shown(now) for who, it in race.rivals.items() if who not in race.times_ms
        }
        finish_step = self._finish_step(now) if profile.motion else None
        self.followed_state = state = self._state_to_follow({} if finish_step else running)
        others = {at: palette.token_of(players.get(who), race.you) for who, at in running.items()}
        if ghost and race.maze.is_known(at := ghost.position_at(race.elapsed_ms(now))):
            others.setdefault(at, palette.GHOST)
        lit = self._lit_ends(now) | self._jumps.sprites(state.tile, now)
        is_go = profile.motion and race.elapsed_ms(now) < _GO_MS
        # Most frames are like the one before.
        frame = state, others, lit, key_wanted, is_go, finish_step, self.followed_id, self.window
        if frame == self._frame and not race.changed:
            return False
        self._frame = frame
        self.follow(state.tile)
        self._repaint_changes(state)
        sprites = self._lit_edge() | lit if is_go else dict(lit)
        if finish_step:
            sprites |= self._lit_from_goal(finish_step)
        sprites |= {at: look.with_racer(at, token) for at, token in others.items()}
        if key_wanted in look.landmarks:
            sprites[key_wanted] = piece_looks.emphasised(look.landmarks[key_wanted])
        sprites |= self._pointers(state)
        if not race.running and self.followed_id in running:
            sprites[state.tile] = palette.token_of(players.get(self.followed_id), race.you)
        if race.runner:
            sprites[race.runner.position] = palette.YOU
        self.place(sprites)
        self.marks = {it: look.landmarks[it] for it in self._still_to_reach(state)} | others
        if race.runner:
            self.marks[race.runner.position] = palette.YOU
        return True

    def ground_at(self, tile: Position) -> str | None:
        if tile in self._race.movement.ice:
            return piece_looks.ICE_COLOUR
        return self._torch.floor_colour(tile) if self._torch else None

    def _use_theme(self, name: str) -> None:
        maze, is_thin = self._race.maze, theme_named(name).has_thin_walls
        self._theme_name = name
        self._maze_look = MazeLook(maze, no_color=self.app.no_color, has_thin_walls=is_thin)
        self._jumps = JumpMarks(self._maze_look)
        self._looks: dict[Position, Segment] = {}
        self._frame = None
        self.show(maze.walls.shape, self._remembered_look)

    def _repaint_changes(self, state: State) -> None:
        race, look = self._race, self._maze_look
        changed = {*race.changed, *look.show_collected(state.collected)}
        race.changed.clear()
        if race.start.fog and look.has_thin_walls:
            # A wall that comes into sight joins up with those beside it.
            near = (-1, 0, 1)
            changed = {(row + r, col + c) for row, col in changed for r in near for c in near}
        if self._torch:
            changed.update(self._torch.move_to(state.tile))
        for tile in changed:
            self._looks.pop(tile, None)
        self.repaint(changed)

    def _finish_step(self, now: float) -> int | None:
        """From 1, for as long as the light is spreading."""
        since = math.inf if self.finished_at is None else now - self.finished_at
        return 1 + int(_FINISH_STEPS * since / FINISH_SECONDS) if since < FINISH_SECONDS else None

    def _walls_in_view(self) -> list[Position]:
        walls, (left, top, right, bottom) = self._race.maze.walls, self.window.corners
        top, left = max(0, top), max(0, left)
        rows, cols = walls[top:bottom, left:right].nonzero()
        return list(zip((rows + top).tolist(), (cols + left).tolist(), strict=True))

    def _lit(self, colours: dict[Position, str]) -> dict[Position, Segment]:
        drawn = (it for it in colours if self._remembered_look(it) is not palette.FLOOR)
        return {wall: self._maze_look.lit_wall_at(wall, colours[wall]) for wall in drawn}

    def _lit_edge(self) -> dict[Position, Segment]:
        height, width = self._race.maze.walls.shape
        edge = (
            (row, col)
            for row, col in self._walls_in_view()
            if row in (0, height - 1) or col in (0, width - 1)
        )
        return self._lit(dict.fromkeys(edge, palette.NEAR_GOAL_COLOUR))

    def _lit_from_goal(self, step: int) -> dict[Position, Segment]:
        away = {wall: math.dist(wall, self._race.maze.goal) for wall in self._walls_in_view()}
        step_length = max(away.values(), default=1) / (_FINISH_STEPS - 2)
        ages = {wall: step - distance / step_length for wall, distance in away.items()}
        last = len(_FINISH_COLOURS) - 1
        return self._lit(
            {wall: _FINISH_COLOURS[min(int(age), last)] for wall, age in ages.items() if age >= 0}
        )

    def _still_to_reach(self, state: State) -> list[Position]:
        look = self._maze_look
        targets = [tile for tile in look.movement.pickups if not look.has_collected(tile)]
        return targets if look.movement.targets(state) else [*targets, self._race.maze.goal]

    def _state_to_follow(self, running: dict[int, Position]) -> State:
        race = self._race
        if running and not race.running:
            self.followed_id = who = list(running)[self._rivals_skipped % len(running)]
            return State(running[who], race.collected.get(who, 0))
        return race.runner.state if race.runner else State(race.maze.start)

    def _lit_ends(self, now: float) -> dict[Position, Segment]:
        race, lit = self._race, self._maze_look.walls_lit_around
        near_goal = partial(lit, race.maze.goal, palette.NEAR_GOAL_COLOUR)
        if race.elapsed_ms(now) > _ENDS_LIT_MS or (race.runner and len(race.runner.states) > 1):
            # Without colour, the flag alone looks too much like the walls beside it.
            return near_goal() if self._maze_look.no_color else {}
        return near_goal() | lit(race.maze.start, palette.GOAL_COLOUR)

    def _pointers(self, state: State) -> dict[Position, Segment]:
        """At the edge of the view, towards what is still to be reached and where portals lead."""
        look = self._maze_look
        targets = [twin for tile, twin in look.movement.twin_of.items() if self.shows(tile)]
        targets += self._still_to_reach(state)
        pointers = {
            self.nearest_in_view(it): palette.pointer(look.landmarks[it], state.tile, it)
            for it in targets
            if not self.shows(it)
        }
        return {at: it for at, it in pointers.items() if not look.must_stay_in_sight(at)}

    def _remembered_look(self, tile: Position) -> Segment:
        if tile not in self._looks:
            self._looks[tile] = self._look_of(tile)
        return self._looks[tile]

    def _look_of(self, tile: Position) -> Segment:
        race, look = self._race, self._maze_look
        if self._torch and race.maze.walls.item(tile):
            if look.no_color and not look.has_thin_walls:
                return look.wall_at(tile) if self._torch.is_lit(tile) else _DIM_WALL
            return look.lit_wall_at(tile, self._torch.wall_colour(tile))
        if tile in race.hinted:
            floor = palette.HINT
        elif tile in race.trail:
            floor = palette.TRAIL
        elif race.maze.known.item(tile):
            floor = palette.FLOOR
        else:
            floor = UNSEEN if self._torch else palette.FOG
        return look.at(tile, floor)
