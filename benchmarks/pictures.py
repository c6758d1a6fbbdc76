"""How often a picture of a maze is read rightly, over many ways to draw and save one."""

import random
from collections import Counter

from mazerace import Maze, MazeError
from mazerace.files.read import read_maze
from tests.support.pictures import drawn, on_a_page, saved, scaled, with_gaps

PICTURES = 1000
SOLUTIONS = (None, None, None, "red", "blue", "green", "grey")


def outcome_of(maze: Maze, picture: bytes) -> str:
    try:
        return "right" if read_maze(picture) == maze else "misread"
    except MazeError:
        return "refused"


def trial(seed: int) -> tuple[str, str]:
    rng = random.Random(seed)
    maze = with_gaps(*(2 * rng.randint(4, 30) + 1 for _ in range(2)), seed=seed)
    wall, solution = rng.choice((1, 2, 2, 3, 4, 8)), rng.choice(SOLUTIONS)
    image = drawn(maze, wall, rng.randint(8, 24), solution=solution)
    image = on_a_page(image, rng.randint(5, 40), title=rng.choice((None, "Maze")))
    image = scaled(image, rng.choice((1, rng.uniform(0.8, 2))))
    form = rng.choice(("PNG", "JPEG"))
    kind = {None: "no solution", "grey": "a grey solution"}.get(solution, "a coloured solution")
    return f"{form}, {kind}", outcome_of(maze, saved(image, form))


def main() -> None:
    counts = Counter(map(trial, range(PICTURES)))
    for kind in sorted({kind for kind, _ in counts}):
        print(kind, {it: counts[kind, it] for it in ("right", "refused", "misread")})


if __name__ == "__main__":
    main()
