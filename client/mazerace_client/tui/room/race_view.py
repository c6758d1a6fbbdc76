"""The maze during a race, with the racers on it."""

from rich.segment import Segment

from mazerace.grid import Position
from mazerace.movement.rule import State
from mazerace.wire.to_client import Player
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.tui import palette, piece_looks
from mazerace_client.tui.jump_marks import JumpMarks
from mazerace_client.tui.maze_look import MazeLook
from mazerace_client.tui.widgets.tile_view import TileView

_ENDS_LIT_MS = 2000


class RaceView(TileView):
    followed_id = 0
    """The rival whom the view follows while we aren't running, or 0."""
    followed_state: State
    _race: RaceState
    _rivals_skipped = 0

    def begin(self, race: RaceState) -> None:
        self._race, self.followed_id = race, 0
        self._maze_look = MazeLook(race.maze, no_color=self.app.no_color)
        self._jumps = JumpMarks(self._maze_look)
        self.show(race.maze.walls.shape, self._look_of)
        self.centre_on(race.position_of(race.you) or race.maze.start)

    def follow_next(self) -> None:
        self._rivals_skipped += 1

    def draw(
        self,
        now: float,
        players: dict[int, Player],
        ghost: RecordedRun | None,
        key_wanted: Position | None,
    ) -> None:
        race, look = self._race, self._maze_look
        running = {
            who: it.shown(now) for who, it in race.rivals.items() if who not in race.times_ms
        }
        self.followed_state = state = self._state_to_follow(running)
        self.follow(state.tile)
        self.repaint([*race.changed, *look.show_collected(state.collected)])
        race.changed.clear()

        others = {at: palette.token_of(players.get(who), race.you) for who, at in running.items()}
        if ghost and race.maze.is_known(at := ghost.position_at(race.elapsed_ms(now))):
            others.setdefault(at, palette.GHOST)
        sprites = self._lit_ends(now) | self._jumps.sprites(state.tile, now)
        sprites |= {at: token for at, token in others.items() if not look.must_stay_in_sight(at)}
        if key_wanted in look.landmarks:
            sprites[key_wanted] = piece_looks.emphasised(look.landmarks[key_wanted])
        sprites |= self._pointers(state)
        if not race.running and self.followed_id in running:
            sprites[state.tile] = palette.token_of(players.get(self.followed_id), race.you)
        if race.runner:
            sprites[race.runner.position] = palette.YOU
        self.place(sprites)

    def _state_to_follow(self, running: dict[int, Position]) -> State:
        race = self._race
        if running and not race.running:
            self.followed_id = who = list(running)[self._rivals_skipped % len(running)]
            return State(running[who], race.collected.get(who, 0))
        return race.runner.state if race.runner else State(race.maze.start)

    def _lit_ends(self, now: float) -> dict[Position, Segment]:
        race, lit = self._race, self._maze_look.walls_lit_around
        near_goal = lit(race.maze.goal, palette.NEAR_GOAL_COLOUR)
        if race.elapsed_ms(now) > _ENDS_LIT_MS or (race.runner and len(race.runner.states) > 1):
            # Without colour, the flag alone looks too much like the walls beside it.
            return near_goal if self._maze_look.no_color else {}
        return near_goal | lit(race.maze.start, palette.GOAL_COLOUR)

    def _pointers(self, state: State) -> dict[Position, Segment]:
        """At the edge of the view, towards what is still to be reached and where portals lead."""
        look = self._maze_look
        targets = [twin for tile, twin in look.movement.twin_of.items() if self.shows(tile)]
        targets += [tile for tile in look.movement.pickups if not look.has_collected(tile)]
        if not look.movement.targets(state):
            targets.append(self._race.maze.goal)
        pointers = {
            self.nearest_in_view(it): palette.pointer(look.landmarks[it], state.tile, it)
            for it in targets
            if not self.shows(it)
        }
        return {at: it for at, it in pointers.items() if not look.must_stay_in_sight(at)}

    def _look_of(self, tile: Position) -> Segment:
        race = self._race
        if tile in race.hinted:
            floor = palette.HINT
        elif tile in race.trail:
            floor = palette.TRAIL
        else:
            floor = palette.FLOOR if race.maze.known.item(tile) else palette.FOG
        return self._maze_look.at(tile, floor)
