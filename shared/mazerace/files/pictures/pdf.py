"""Mazes as PDF pages. Each kind of mark has its own shape, so that it can be printed in grey."""

import io
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from reportlab.lib import pagesizes
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from mazerace.drawing.inks import COLOURS, Ink
from mazerace.drawing.outside import blank_walls
from mazerace.files.pictures.pieces_pdf import RULE_LINE, draw_figures, draw_ice, draw_rules
from mazerace.grid import MazeError, Position, Walls, count_neighbours
from mazerace.maze import Maze
from mazerace.movement.rule import Movement

MAX_PRINTED_SIDE = 301

_PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
_MARGIN, _HEADER, _FOOTER = 15 * mm, 14 * mm, 10 * mm
_LARGEST_TILE = 11 * mm
_SMALLEST_MARK = 1.6 * mm
_FONT, _BOLD = "Helvetica", "Helvetica-Bold"
_ROUND, _SQUARE = 1, 2


class Page(NamedTuple):
    maze: Maze
    title: str
    caption: str
    path: list[Position] | None = None


def pdf_of(pages: Iterable[Page], paper: str = "a4") -> bytes:
    output = io.BytesIO()
    canvas = Canvas(output, invariant=True)
    canvas.setCreator("Maze Race")
    canvas.setTitle("Mazes")
    for page in pages:
        _draw_page(canvas, page, _PAPERS[paper])
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def check_printable(width: int, height: int) -> None:
    if max(width, height) > MAX_PRINTED_SIDE:
        raise MazeError(
            f"A maze of {width}×{height} tiles is too fine for a page: "
            f"the limit is {MAX_PRINTED_SIDE}×{MAX_PRINTED_SIDE}."
        )


def _draw_page(canvas: Canvas, page: Page, paper: tuple[float, float]) -> None:
    maze = page.maze
    check_printable(maze.width, maze.height)
    width, height = pagesizes.landscape(paper) if maze.width > maze.height else paper
    canvas.setPageSize((width, height))
    has_figures = maze.pieces.changes_steps
    footer = _FOOTER + (RULE_LINE * len(maze.pieces.rules()) if has_figures else 0)
    room_across, room_down = width - 2 * _MARGIN, height - 2 * _MARGIN - _HEADER - footer
    canvas.setFont(_BOLD, min(20, room_across / max(1, canvas.stringWidth(page.title, _BOLD, 1))))
    canvas.drawString(_MARGIN, height - _MARGIN - 20, page.title)
    canvas.setFont(_FONT, 10)
    canvas.drawRightString(width - _MARGIN, _MARGIN, page.caption)
    via = ", by way of every diamond" if maze.checkpoints and not has_figures else ""
    canvas.drawString(_MARGIN, _MARGIN, f"From the start (S) to the goal (G){via}.")
    if has_figures:
        draw_rules(canvas, maze, _MARGIN, _MARGIN + RULE_LINE)

    tile = min(room_across / maze.width, room_down / maze.height, _LARGEST_TILE)
    top = _MARGIN + footer + (room_down + maze.height * tile) / 2
    canvas.translate((width - (maze.width - 1) * tile) / 2, top - tile / 2)
    canvas.scale(tile, -tile)
    walls = maze.walls & ~blank_walls(maze)
    has_cells = not (walls[1::2, 1::2].any() or maze.ice)
    draw_ice(canvas, maze)
    _draw_walls(canvas, walls, min(0.3, 1.5 / tile) if has_cells else 1)
    if page.path:
        _draw_path(canvas, Movement(maze).legs_of(page.path))
    if has_figures:
        draw_figures(canvas, maze, max(1.6 if has_cells else 1, 2 * _SMALLEST_MARK / tile))
    else:
        _draw_marks(canvas, maze, max(0.7 if has_cells else 0.45, _SMALLEST_MARK / tile))


def _draw_walls(canvas: Canvas, walls: Walls, thickness: float) -> None:
    """A line through the middle of each run of wall."""
    canvas.setLineWidth(thickness)
    canvas.setLineCap(_SQUARE)
    across, down = _runs(walls), _runs(walls.T)
    lines = [(first, row, last, row) for row, first, last in across if last > first]
    lines += [(col, first, col, last) for col, first, last in down if last > first]
    canvas.lines(lines)
    for row, col in np.argwhere(walls & (count_neighbours(walls) == 0)).tolist():
        canvas.rect(col - thickness / 2, row - thickness / 2, thickness, thickness, 0, 1)


def _runs(walls: Walls) -> list[tuple[int, int, int]]:
    """The row, first column and last column of each horizontal run of wall."""
    edges = np.argwhere(np.diff(walls, prepend=False, append=False)).reshape(-1, 4)
    return [(row, first, past - 1) for row, first, _, past in edges.tolist()]


def _draw_path(canvas: Canvas, legs: list[list[Position]]) -> None:
    canvas.setStrokeColorRGB(*_colour(Ink.PATH))
    canvas.setLineWidth(0.55)
    canvas.setLineCap(_ROUND)
    canvas.lines([(a[1], a[0], b[1], b[0]) for leg in legs for a, b in pairwise(leg)])


def _draw_marks(canvas: Canvas, maze: Maze, radius: float) -> None:
    for ink, letter, tiles in (
        (Ink.CHECKPOINT, "", maze.checkpoints),
        (Ink.START, "S", [maze.start]),
        (Ink.GOAL, "G", [maze.goal]),
    ):
        for row, col in tiles:
            canvas.saveState()
            canvas.transform(radius, 0, 0, -radius, col, row)
            canvas.setFillColorRGB(*_colour(ink))
            if ink is Ink.START:
                canvas.circle(0, 0, 1, stroke=0, fill=1)
            else:
                half = 0.9 if ink is Ink.GOAL else 0.7
                canvas.rotate(0 if ink is Ink.GOAL else 45)
                canvas.rect(-half, -half, 2 * half, 2 * half, stroke=0, fill=1)
            canvas.setFillGray(1)
            canvas.setFont(_BOLD, 1.4)
            canvas.drawCentredString(0, -0.5, letter)
            canvas.restoreState()


def _colour(ink: Ink) -> tuple[float, float, float]:
    red, green, blue = COLOURS[ink]
    return red / 255, green / 255, blue / 255
