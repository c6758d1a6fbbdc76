"""Animations: the wave spreading, a search, and a generator at work."""

import copy

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style

from mazerace.drawing.inks import Ink, inks_of
from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.searches import Search
from mazerace.words import counted
from mazerace_client.tui import palette
from mazerace_client.tui.maze_look import MazeLook
from mazerace_client.tui.workshop.solution import Solution

_WAVE_STYLES = [
    Style(color="color(16)", bgcolor=f"color({n})")
    for n in (117, 116, 115, 114, 150, 151, 152, 153)
]
FRONT = palette.mark("▒▒", palette.GOAL_COLOUR)
_VISITED = palette.Label("··", Style(color="color(16)", bgcolor="color(229)"))
_GIF_FRAMES = 150

Inks = NDArray[np.uint8]


class Animation:
    """Counts from 0 to `length`, at a rate that takes a few seconds at normal speed."""

    keeps_last_frame = False

    def __init__(self, title: str, length: int, seconds: float) -> None:
        self.title = title
        self.length = length
        self.reached = 0
        self._progress = 0.0
        self._rate = min(max(length / seconds, 10), 50_000)

    @property
    def is_over(self) -> bool:
        return self.reached == self.length

    def advance(self, seconds: float) -> None:
        self.seek(self._progress + seconds * self._rate)

    def seek(self, progress: float) -> None:
        self._progress = min(max(progress, 0), self.length)
        self.reached = int(self._progress)

    def gif(self, maze: Maze) -> bytes:
        from mazerace.files.pictures.gif import gif_of

        animation, finished = copy.copy(self), inks_of(maze)

        def frame(step: int) -> Inks:
            animation.seek(step)
            return np.where(finished > Ink.PATH, finished, animation._painted(finished.copy()))

        steps = np.linspace(0, self.length, min(self.length + 1, _GIF_FRAMES), dtype=int)
        return gif_of(map(frame, steps.tolist()))

    def look(self, tile: Position, maze: MazeLook) -> Segment:
        raise NotImplementedError

    def explanation(self) -> str:
        """One line on what is happening at this step."""
        raise NotImplementedError

    def _painted(self, inks: Inks) -> Inks:
        """This step, painted over the finished maze."""
        raise NotImplementedError


class WaveAnimation(Animation):
    def __init__(self, solution: Solution) -> None:
        self._steps, self._on_path = solution.from_start, solution.on_path
        if solution.length is None:
            farthest = int(self._steps.max())
        else:
            farthest = int(self._steps[solution.on_path].max(initial=0)) + 1
        super().__init__("The wave spreads", farthest + 1, seconds=6)

    def look(self, tile: Position, maze: MazeLook) -> Segment:
        steps = self._steps.item(tile)
        if steps < 0 or tile in maze.landmarks:
            return maze.at(tile)
        if steps >= self.reached:
            return FRONT if steps == self.reached else palette.FLOOR
        return palette.Label(f"{steps % 100:2}", _WAVE_STYLES[steps // 2 % len(_WAVE_STYLES)])

    def explanation(self) -> str:
        if self.reached == 0:
            return "The start is numbered 0. Every other tile gets its distance from there."
        return f"Each fresh tile beside a {self.reached - 1} is numbered {self.reached}."

    def _painted(self, inks: Inks) -> Inks:
        inks[(self._steps >= 0) & (self._steps < self.reached)] = Ink.VISITED
        if not self.is_over:
            inks[self._steps == self.reached] = Ink.BUSY
        else:
            inks[self._on_path] = Ink.PATH
        return inks


class SearchAnimation(Animation):
    keeps_last_frame = True

    def __init__(self, search: Search, shape: tuple[int, ...]) -> None:
        super().__init__(search.name, len(search.visits), seconds=8)
        self._search = search
        self._path = set(search.path or ())
        self._first_visits = np.full(shape, self.length)
        for step in reversed(range(self.length)):
            self._first_visits[search.visits[step].tile] = step

    def look(self, tile: Position, maze: MazeLook) -> Segment:
        if self.is_over and tile in self._path:
            return maze.at(tile, palette.PATH)
        if not self.is_over and tile == self._search.visits[self.reached].tile:
            return maze.at(tile, FRONT)
        is_visited = self._first_visits.item(tile) < self.reached
        return maze.at(tile, _VISITED if is_visited else palette.FLOOR)

    def explanation(self) -> str:
        if not self.is_over:
            return self._search.visits[self.reached].why
        return f"Done: {outcome(self._search)}."

    def _painted(self, inks: Inks) -> Inks:
        inks[self._first_visits < self.reached] = Ink.VISITED
        if not self.is_over:
            inks[self._search.visits[self.reached].tile] = Ink.BUSY
        elif self._search.path:
            inks[tuple(np.transpose(self._search.path))] = Ink.PATH
        return inks


def outcome(search: Search) -> str:
    path = f"a path of {counted(len(search.path) - 1, 'step')}" if search.path else "no path found"
    return f"{counted(search.tiles_visited, 'tile')} visited, {path}"
