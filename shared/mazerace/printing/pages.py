"""Sharing out a page among mazes. The paper is turned whichever way makes them larger."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.lib import pagesizes

from mazerace.printing.fonts import size_to_fit
from mazerace.printing.marks import GREY, MM, Box, Mark, Page, Shape, Text, line
from mazerace.printing.panels import AnswerPanel, PuzzlePanel
from mazerace.printing.puzzle import Paper, Puzzle

_PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_MARGIN, _GUTTER, _ANSWERS_HEADING = 12 * MM, 12 * MM, 12 * MM
_GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
"""By the number of mazes, the columns and rows of an upright page."""
_TEXT_SIZES = {1: 12, 2: 10, 4: 8}
_PICTURE_SIDES = {1: 25 * MM, 2: 19 * MM, 4: 13 * MM}
_SMALLEST_ANSWER_TILE, _SMALLEST_AMONG_PIECES = 0.8 * MM, 2 * MM
_DASH = 4


class _Grid(NamedTuple):
    width: float
    height: float
    columns: int
    rows: int
    top: float

    def boxes(self) -> list[Box]:
        across = (self.width - 2 * _MARGIN + _GUTTER) / self.columns
        down = (self.height - self.top - _MARGIN + _GUTTER) / self.rows
        lefts = [_MARGIN + column * across for column in range(self.columns)]
        tops = [self.top + row * down for row in range(self.rows)]
        return [Box(x, y, x + across - _GUTTER, y + down - _GUTTER) for y in tops for x in lefts]

    def tile_for(self, panel: PuzzlePanel | AnswerPanel) -> float:
        return panel.tile_in(self.boxes()[0])

    def page_of(self, panels: Sequence[PuzzlePanel | AnswerPanel], marks: list[Mark]) -> Page:
        placed = zip(panels, self.boxes(), strict=False)
        drawn = [mark for panel, box in placed for mark in panel.marks_in(box)]
        return Page(self.width, self.height, marks + drawn)


def puzzle_page(puzzles: list[Puzzle], title: str, paper: Paper = "a4", per_page: int = 1) -> Page:
    sizes = _TEXT_SIZES[per_page], _PICTURE_SIDES[per_page]
    panels = [PuzzlePanel(it, title, *sizes) for it in puzzles]
    grid = _best_grid(panels[-1], paper, per_page, _MARGIN)
    return grid.page_of(panels, _cutting_lines(grid))


def answer_pages(puzzles: list[Puzzle], title: str, paper: Paper) -> Iterator[Page]:
    """Six to a page, or fewer if the last maze, which is the largest, would be hard to follow."""
    panels = [AnswerPanel(it) for it in puzzles]
    smallest = _SMALLEST_AMONG_PIECES if puzzles[-1].maze.pieces.rules() else _SMALLEST_ANSWER_TILE
    for per_page in sorted(_GRIDS, reverse=True):
        grid = _best_grid(panels[-1], paper, per_page, _MARGIN + _ANSWERS_HEADING)
        if grid.tile_for(panels[-1]) >= smallest:
            break
    words = f"Answers: {title}" if title else "Answers"
    size = size_to_fit(words, 18, grid.width - 2 * _MARGIN, is_bold=True)
    heading = Text(words, _MARGIN, _MARGIN + 16, size, is_bold=True)
    for first in range(0, len(panels), per_page):
        yield grid.page_of(panels[first : first + per_page], [heading])


def _best_grid(panel: PuzzlePanel | AnswerPanel, paper: Paper, per_page: int, top: float) -> _Grid:
    (short, long), (columns, rows) = _PAPERS[paper], _GRIDS[per_page]
    grids = _Grid(short, long, columns, rows, top), _Grid(long, short, rows, columns, top)
    return max(grids, key=lambda it: it.tile_for(panel))


def _cutting_lines(grid: _Grid) -> list[Mark]:
    x, y = grid.width / 2, grid.height / 2
    dashes = []
    if grid.columns > 1:
        dashes += [line([(x, it), (x, it + _DASH)]) for it in range(0, int(2 * y), 2 * _DASH)]
    if grid.rows > 1:
        dashes += [line([(it, y), (it + _DASH, y)]) for it in range(0, int(2 * x), 2 * _DASH)]
    return [Shape("".join(dashes), 0.4, colour=GREY)] if dashes else []
