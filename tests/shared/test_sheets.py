import io

import numpy as np
import pytest
from pypdf import PdfReader
from pypdf.generic import ContentStream

from mazerace import MazeError, generate, shortest_path
from mazerace.generators.recipe import Recipe
from mazerace.sheets import Sheets


def pages_of(sheets, recipe):
    return PdfReader(io.BytesIO(sheets.pdf(recipe))).pages


def lines_on(page):
    """Each stroke's straight lines, as the tiles that they cover."""
    strokes, tiles = [], set()
    for operands, operator in ContentStream(page.get_contents(), None).operations:
        if operator == b"m":
            x, y = map(round, operands)
        elif operator == b"l":
            (left, right), (top, bottom) = (
                sorted([x, round(operands[0])]),
                sorted([y, round(operands[1])]),
            )
            tiles |= {
                (row, col) for row in range(top, bottom + 1) for col in range(left, right + 1)
            }
        elif operator == b"S":
            strokes.append(tiles)
            tiles = set()
    return strokes


def test_each_page_shows_the_maze_of_the_seed_that_it_names():
    pages = pages_of(
        Sheets(2, answers=True, title="Zoë"), Recipe(width=21, height=15, seed=7, difficulty="hard")
    )
    assert len(pages) == 4
    for number, seed in enumerate((7, 8)):
        maze = generate(21, 15, seed=seed, difficulty="hard")
        walls = set(map(tuple, np.argwhere(maze.walls).tolist()))
        puzzle, answer = pages[number], pages[2 + number]
        assert lines_on(puzzle) == [walls] and lines_on(answer) == [walls, set(shortest_path(maze))]
        assert all(
            it in puzzle.extract_text() for it in (f"Zoë {number + 1}", "Hard", f"seed {seed}")
        )
        assert f"Answer: Zoë {number + 1}" in answer.extract_text()


def test_solved_sheets_show_the_path_on_the_puzzle_itself():
    pdf = Sheets().pdf(Recipe(width=9, height=9, seed=1), solved=True)
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    assert lines_on(page)[1] == set(shortest_path(generate(9, 9, seed=1)))


def test_progress_counts_puzzles_and_answers():
    shares = []
    Sheets(2, answers=True).pdf(Recipe(width=9, height=9), shares.append)
    assert shares == [0, 0.25, 0.5, 0.75]


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_the_paper_is_turned_to_suit_the_maze(paper, size):
    for recipe, turn in ((Recipe(width=9, height=15), 1), (Recipe(width=15, height=9), -1)):
        (page,) = pages_of(Sheets(paper=paper), recipe)
        assert [round(it) for it in page.mediabox.upper_right] == size[::turn]


def test_a_seed_whose_maze_has_no_path_is_passed_over():
    solvable = [s for s in range(60) if shortest_path(generate(21, 15, "scatter", s, density=0.4))]
    pages = pages_of(
        Sheets(3), Recipe(width=21, height=15, algorithm="scatter", seed=0, density=0.4)
    )
    assert solvable[:3] != [0, 1, 2] and len(pages) == 3 <= len(solvable)
    assert all(f"seed {s}" in page.extract_text() for s, page in zip(solvable, pages, strict=False))


@pytest.mark.parametrize(
    ("options", "recipe", "complaint"),
    [
        ({"count": 501}, Recipe(width=9, height=9), "from 1 to 500"),
        ({"title": "Лабиринт"}, Recipe(width=9, height=9), "can't be printed"),
        ({}, Recipe(width=303, height=9), "too fine for a page"),
        ({}, Recipe(width=21, height=21, algorithm="scatter", density=1), "hardly ever"),
    ],
)
def test_what_cannot_be_printed_is_refused(options, recipe, complaint):
    with pytest.raises(MazeError, match=complaint):
        Sheets(**options).pdf(recipe)
