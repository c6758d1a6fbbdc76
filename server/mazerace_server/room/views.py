"""Who is told what about a race in progress: everything, or only what is in sight."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

import numpy as np

from mazerace.maze import Position
from mazerace.racing.race import Race
from mazerace.racing.sight import in_sight
from mazerace.wire.to_client import Layout, Reveal, Tick
from mazerace_server.room.effects import Effect, Send

_SIGHTS_KEPT = 64


class ClearView:
    """Everyone sees the whole maze and every racer."""

    def __init__(self, race: Race, seqs: dict[int, int]) -> None:
        self._race = race
        self._seqs = seqs

    def layout(self) -> Layout:
        maze = self._race.course.maze
        return Layout(maze.start, maze.goal, maze.width, maze.height, maze.rows())

    def known_tiles(self, who: int) -> list[Effect]:
        """What `who` may know of the maze beyond the layout."""
        return []

    def after_step(self, who: int) -> list[Effect]:
        return []

    def everyone(self, who: int) -> Tick:
        return Tick(self._entries(self._race.racers))

    def tick(self, moved: set[int], audience: Sequence[int]) -> list[Effect]:
        return [Send(audience, Tick(self._entries(moved)))]

    def _entries(self, ids: Iterable[int]) -> list[tuple[int, int, int, int]]:
        racers, seqs = self._race.racers, self._seqs
        return [(who, *racers[who].position, seqs[who]) for who in ids]


class FogView(ClearView):
    """A racer is told only what they have had in sight; a watcher, what any racer has."""

    def __init__(self, race: Race, seqs: dict[int, int], radius: int) -> None:
        super().__init__(race, seqs)
        self._maze = maze = race.course.maze
        self._look_from = lru_cache(_SIGHTS_KEPT)(partial(in_sight, maze, radius=radius))
        at_start = self._look_from(maze.start)
        self._sight = dict.fromkeys(race.racers, at_start)
        self._rivals_in_sight = {who: set(race.racers) for who in race.racers}
        # One byte a tile for each racer, and for the watchers under None.
        self._seen: dict[int | None, bytearray] = defaultdict(lambda: bytearray(maze.walls.size))
        for who in (*race.racers, None):
            self._learn(who, at_start)
        self._news_for_watchers: list[Position] = []

    def layout(self) -> Layout:
        return Layout(self._maze.start, self._maze.goal, self._maze.width, self._maze.height)

    def known_tiles(self, who: int) -> list[Effect]:
        seen = self._seen[who if who in self._sight else None]
        known = np.flatnonzero(np.frombuffer(seen, dtype=np.bool_)).tolist()
        return self._reveal([who], [divmod(index, self._maze.width) for index in known])

    def after_step(self, who: int) -> list[Effect]:
        """New tiles go out at once, not with the tick: the racer needs them to steer."""
        before = self._sight[who]
        self._sight[who] = sight = self._look_from(self._race.racers[who].position)
        news = self._learn(who, sight - before)
        self._news_for_watchers += self._learn(None, news)
        return self._reveal([who], news)

    def everyone(self, who: int) -> Tick:
        if who not in self._sight:
            return super().everyone(who)
        self._rivals_in_sight[who] = self._visible_to(who)
        return Tick(self._entries(self._rivals_in_sight[who]))

    def tick(self, moved: set[int], audience: Sequence[int]) -> list[Effect]:
        effects: list[Effect] = []
        if watchers := [who for who in audience if who not in self._sight]:
            effects += self._reveal(watchers, self._news_for_watchers)
            effects += super().tick(moved, watchers)
        self._news_for_watchers = []
        for who in self._sight.keys() & audience:
            before, visible = self._rivals_in_sight[who], self._visible_to(who)
            self._rivals_in_sight[who] = visible
            shown, hidden = (visible & moved) | (visible - before), before - visible
            if shown or hidden:
                effects.append(Send([who], Tick(self._entries(shown), tuple(hidden))))
        return effects

    def _visible_to(self, who: int) -> set[int]:
        sight = self._sight[who]
        return {other for other, racer in self._race.racers.items() if racer.position in sight}

    def _learn(self, who: int | None, tiles: Iterable[Position]) -> list[Position]:
        """Mark tiles as seen, and return those that weren't."""
        seen, width = self._seen[who], self._maze.width
        news = [(row, col) for row, col in tiles if not seen[row * width + col]]
        for row, col in news:
            seen[row * width + col] = True
        return news

    def _reveal(self, to: list[int], tiles: list[Position]) -> list[Effect]:
        if not tiles:
            return []
        return [Send(to, Reveal([(*tile, self._maze.is_wall(tile)) for tile in tiles]))]
