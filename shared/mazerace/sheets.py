"""A booklet of mazes to print, with the answers at the back."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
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
            total = 2 * self.count if self.answers else self.count
            answers = []
            for done, (maze, caption) in enumerate(islice(_mazes(recipe), self.count)):
                title = f"{self.title} {done + 1}" if self.count > 1 else self.title
                path = shortest_path(maze)
                if self.answers:
                    answers.append(Page(maze, f"Answer: {title}", caption, path))
                progress(done / total)
                yield Page(maze, title, caption, path if solved else None)
            for done, page in enumerate(answers, start=self.count):
                progress(done / total)
                yield page

        check_printable(recipe.width, recipe.height)
        return pdf_of(pages(), self.paper)


def _mazes(recipe: Recipe) -> Iterator[tuple[Maze, str]]:
    seed = secrets.randbelow(_SHORT_SEEDS) if recipe.seed is None else recipe.seed
    failures = 0
    while failures < _TRIES:
        maze = replace(recipe, seed=seed).make()
        graded = grade(maze)
        if graded.length is None:
            failures += 1
        else:
            failures = 0
            kind = "Ice" if recipe.ice else (recipe.difficulty or recipe.algorithm).capitalize()
            size, choices = f"{maze.width}×{maze.height}", counted(graded.choices, "real choice")
            yield maze, f"{kind}, {choices} · {size} · seed {seed}"
        seed += 1
    raise MazeError("These options hardly ever leave a path from start to goal.")
