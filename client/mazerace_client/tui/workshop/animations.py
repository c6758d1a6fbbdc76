"""Animations: the wave spreading, and a generator at work."""

from rich.segment import Segment
from rich.style import Style

from mazerace.generators.work import Work, flip
from mazerace.maze import Position
from mazerace_client.tui import palette
from mazerace_client.tui.workshop.draft import Solution

_WAVE_STYLES = [
    Style(color="color(16)", bgcolor=f"color({n})")
    for n in (117, 116, 115, 114, 150, 151, 152, 153)
]
_FRONT = palette.mark("▒▒", palette.GOAL_COLOUR)


class Animation:
    """Counts from 0 to `length`, at a rate that takes a few seconds at normal speed."""

    def __init__(self, title: str, length: int, seconds: float) -> None:
        self.title = title
        self.length = length
        self.reached = 0
        self._progress = 0.0
        self._rate = min(max(length / seconds, 10), 50_000)

    def advance(self, seconds: float) -> None:
        self._progress += seconds * self._rate
        self.reached = min(int(self._progress), self.length)

    def look(self, tile: Position, wall: Segment) -> Segment | None:
        """How a tile looks, or None for as it would without the animation."""
        raise NotImplementedError


class WaveAnimation(Animation):
    def __init__(self, solution: Solution) -> None:
        self._steps = solution.from_start
        farthest = (
            int(self._steps.max())
            if solution.length is None
            else int(self._steps[solution.on_path].max(initial=0)) + 1
        )
        super().__init__("The wave spreads", farthest + 1, seconds=6)

    def look(self, tile: Position, wall: Segment) -> Segment | None:
        steps = self._steps.item(tile)
        if steps < 0:
            return None
        if steps >= self.reached:
            return _FRONT if steps == self.reached else palette.FLOOR
        return Segment(f"{steps % 100:2}", _WAVE_STYLES[steps // 2 % len(_WAVE_STYLES)])


class GeneratorAnimation(Animation):
    def __init__(self, algorithm: str, work: Work) -> None:
        super().__init__(f"{algorithm.capitalize()} at work", work.flips.size, seconds=4)
        self._walls = work.before.copy()
        self._flips = work.flips

    def advance(self, seconds: float) -> None:
        before = self.reached
        super().advance(seconds)
        flip(self._walls, self._flips[before : self.reached])

    def look(self, tile: Position, wall: Segment) -> Segment | None:
        is_next = self.reached < self.length and self._flips.item(self.reached) == (
            tile[0] * self._walls.shape[1] + tile[1]
        )
        return _FRONT if is_next else wall if self._walls.item(tile) else palette.FLOOR
