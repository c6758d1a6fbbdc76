"""Who is told what about a race in progress: everything, or only what is in sight.

Every step goes through a view, since what a racer knew when they took it decides its time.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

import msgspec
import numpy as np

from mazerace.maze import Direction
from mazerace.racing.race import Race
from mazerace.racing.rules import Refusal
from mazerace.racing.sight import Sight, TileNumbers
from mazerace.wire.to_client import Layout, Reveal, Tick
from mazerace_server.room.effects import Effect, Send
from mazerace_server.room.fog_clock import FogClock

_UNSEEN, _REMEMBERED, _IN_SIGHT = range(3)


class ClearView:
    """Everyone sees the whole maze and every racer."""

    def __init__(self, race: Race, seqs: dict[int, int]) -> None:
        self._race = race
        self._seqs = seqs

    def layout(self) -> Layout:
        maze = self._race.course.maze
        checkpoints = tuple(maze.checkpoints)
        return Layout(maze.start, maze.goal, maze.width, maze.height, maze.rows(), checkpoints)

    def who_may_follow(self, racer: int, audience: list[int]) -> list[int]:
        """Those who may know where a racer has been, even out of their sight."""
        return audience

    def known_tiles(self, who: int) -> list[Effect]:
        """What `who` may know of the maze beyond the layout."""
        return []

    def walls_known_to(self, who: int) -> Callable[[int, int], bool | None]:
        """For a bot in the room: whether a tile is wall, or None if it has not been seen."""
        maze = self._race.course.maze
        tiles, height, width = maze.walls.tobytes(), maze.height, maze.width
        return lambda row, col: (
            not (0 <= row < height and 0 <= col < width) or tiles[row * width + col] == 1
        )

    def after_finish(self, who: int) -> list[Effect]:
        return []

    def time_of(self, who: int, now_ms: int) -> int:
        return now_ms

    def step(self, who: int, way: Direction, now_ms: int, lag_ms: int) -> Refusal | list[Effect]:
        return self._race.step(who, way, now_ms, lag_ms) or []

    def everyone(self, who: int) -> Tick:
        return self._tick(self._race.racers)

    def tick(self, moved: set[int], audience: Sequence[int]) -> list[Effect]:
        return [Send(audience, self._tick(moved))]

    def _tick(self, ids: Collection[int]) -> Tick:
        race = self._race
        # Without checkpoints a client can count the steps itself, and in fog it may not know.
        if not race.course.maze.checkpoints or race.settings.fog:
            return Tick(self._entries(ids))
        return Tick(self._entries(ids), left=tuple((who, race.steps_left(who)) for who in ids))

    def _entries(self, ids: Iterable[int]) -> list[tuple[int, int, int, int]]:
        racers, seqs = self._race.racers, self._seqs
        return [(who, *racers[who].position, seqs[who]) for who in ids]


class _Knowledge:
    """What one racer has in sight, and has had."""

    def __init__(self, tile_count: int, sight: TileNumbers) -> None:
        self.tiles = np.full(tile_count, _UNSEEN, dtype=np.uint8)
        self.tiles[sight] = _IN_SIGHT
        self._sight = sight

    def look(self, sight: TileNumbers) -> TileNumbers:
        """Returns the tiles that are new."""
        news: TileNumbers = sight[self.tiles[sight] == _UNSEEN]
        self.tiles[self._sight] = _REMEMBERED
        self.tiles[sight] = _IN_SIGHT
        self._sight = sight
        return news


class FogView(ClearView):
    """A racer is told only what they have had in sight; a watcher, what any racer has.

    A racer who has finished is a watcher.
    """

    def __init__(self, race: Race, seqs: dict[int, int], radius: int) -> None:
        super().__init__(race, seqs)
        self._maze = maze = race.course.maze
        self._sight = Sight(maze, radius)
        at_start = self._sight.of(maze.start)
        self._knowledge = {who: _Knowledge(maze.walls.size, at_start) for who in race.racers}
        self._clocks = {who: FogClock(race.settings.pace, maze.width) for who in race.racers}
        self._rivals_in_sight = {who: set(race.racers) for who in race.racers}
        self._uncovered = np.zeros(maze.walls.size, dtype=np.bool_)
        self._uncovered[at_start] = True
        self._news_for_watchers: list[int] = []

    def layout(self) -> Layout:
        return msgspec.structs.replace(super().layout(), rows=None)

    def who_may_follow(self, racer: int, audience: list[int]) -> list[int]:
        return [who for who in audience if who == racer or who not in self._knowledge]

    def known_tiles(self, who: int) -> list[Effect]:
        known = self._knowledge[who].tiles if who in self._knowledge else self._uncovered
        return self._reveal([who], np.flatnonzero(known).tolist())

    def walls_known_to(self, who: int) -> Callable[[int, int], bool | None]:
        is_wall, seen = super().walls_known_to(who), self._knowledge[who].tiles.data
        height, width = self._maze.height, self._maze.width

        def as_known(row: int, col: int) -> bool | None:
            is_hidden = 0 <= row < height and 0 <= col < width and not seen[row * width + col]
            return None if is_hidden else is_wall(row, col)

        return as_known

    def after_finish(self, who: int) -> list[Effect]:
        unseen = self._uncovered & (self._knowledge.pop(who).tiles == _UNSEEN)
        return [
            *self._reveal([who], np.flatnonzero(unseen).tolist()),
            Send([who], self.everyone(who)),
        ]

    def time_of(self, who: int, now_ms: int) -> int:
        return self._clocks[who].read(now_ms)

    def step(self, who: int, way: Direction, now_ms: int, lag_ms: int) -> Refusal | list[Effect]:
        """New tiles go out at once, not with the tick: the racer needs them to steer."""
        racer, clock = self._race.racers[who], self._clocks[who]
        own_ms = clock.time_of_step(racer.position, now_ms)
        if refusal := self._race.step(who, way, own_ms, lag_ms):
            return refusal
        news = self._knowledge[who].look(self._sight.of(racer.position))
        numbers = news.tolist()
        clock.stepped(own_ms, now_ms, numbers, lag_ms)
        self._news_for_watchers += news[~self._uncovered[news]].tolist()
        self._uncovered[news] = True
        return self._reveal([who], numbers)

    def everyone(self, who: int) -> Tick:
        if who not in self._knowledge:
            return super().everyone(who)
        self._rivals_in_sight |= self._visible_to([who])
        return Tick(self._entries(self._rivals_in_sight[who]))

    def tick(self, moved: set[int], audience: Sequence[int]) -> list[Effect]:
        effects: list[Effect] = []
        if watchers := [who for who in audience if who not in self._knowledge]:
            effects += self._reveal(watchers, self._news_for_watchers)
            effects += super().tick(moved, watchers)
        self._news_for_watchers = []
        entries = {entry[0]: entry for entry in self._entries(self._race.racers)}
        for who, visible in self._visible_to(self._knowledge.keys() & audience).items():
            before, self._rivals_in_sight[who] = self._rivals_in_sight[who], visible
            shown, hidden = (visible & moved) | (visible - before), before - visible
            if shown or hidden:
                effects.append(Send([who], Tick([entries[id] for id in shown], tuple(hidden))))
        return effects

    def _visible_to(self, lookers: Iterable[int]) -> dict[int, set[int]]:
        racers, width = self._race.racers, self._maze.width
        ids = np.array(list(racers))
        places = np.array([racer.position for racer in racers.values()]) @ (width, 1)
        return {
            who: set(ids[self._knowledge[who].tiles[places] == _IN_SIGHT].tolist())
            for who in lookers
        }

    def _reveal(self, to: list[int], numbers: list[int]) -> list[Effect]:
        width, is_wall = self._maze.width, self._maze.walls.item
        tiles = [(number // width, number % width, is_wall(number)) for number in numbers]
        return [Send(to, Reveal(tiles))] if tiles else []
