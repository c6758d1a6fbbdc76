"""A booklet of mazes to print, with the answers at the back."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from mazerace.generators.recipe import Recipe
from mazerace.grid import MazeError, Progress
from mazerace.library import grade
from mazerace.maze import Maze
from mazerace.movement.steps_left import shortest_path
from mazerace.words import counted

Paper = Literal["a4", "letter"]

MAX_SHEETS = 500
MAX_TITLE = 80

_TRIES = 40
_SHORT_SEEDS = 1_000_000


@dataclass(frozen=True)
class Sheets:
    count: int = 1
    answers: bool = False
    paper: Paper = "a4"
    title: str = "Maze"

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_SHEETS:
            raise MazeError(f"There can be from 1 to {MAX_SHEETS} sheets, not {self.count}.")
        if len(self.title) > MAX_TITLE:
            raise MazeError(f"A title can be at most {MAX_TITLE} characters long.")
        # The fonts that every PDF reader has cover this code page.
        for letter in self.title:
            if not (letter.isprintable() and letter.encode("cp1252", "ignore")):
                raise MazeError(f"The title's {letter!r} can't be printed: use Western letters.")

    def pdf(
        self, recipe: Recipe, progress: Progress = lambda share: None, *, solved: bool = False
    ) -> bytes:
        """Seeds count up from the recipe's, passing over any whose maze has no path."""
        from mazerace.files.pictures.pdf import Page, check_printable, pdf_of

        def pages() -> Iterator[Page]:
            answers = []
            for number, (maze, caption) in zip(range(self.count), _mazes(recipe), strict=False):
                title = f"{self.title} {number + 1}" if self.count > 1 else self.title
                answers.append(Page(maze, f"Answer: {title}", caption, shortest_path(maze)))
                yield Page(maze, title, caption, answers[-1].path if solved else None)
            yield from answers if self.answers else ()

        def reported() -> Iterator[Page]:
            for done, page in enumerate(pages()):
                progress(done / (self.count * (1 + self.answers)))
                yield page

        check_printable(recipe.width, recipe.height)
        return pdf_of(reported(), self.paper)


def _mazes(recipe: Recipe) -> Iterator[tuple[Maze, str]]:
    seed = secrets.randbelow(_SHORT_SEEDS) if recipe.seed is None else recipe.seed
    failures = 0
    while failures < _TRIES:
        graded = grade(maze := replace(recipe, seed=seed).make())
        failures = failures + 1 if graded.length is None else 0
        if not failures:
            kind = (recipe.difficulty or recipe.algorithm).capitalize()
            size, choices = f"{maze.width}×{maze.height}", counted(graded.choices, "real choice")
            yield maze, f"{kind}, {choices} · {size} · seed {seed}"
        seed += 1
    raise MazeError("These options hardly ever leave a path from start to goal.")
