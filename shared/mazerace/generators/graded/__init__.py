"""Mazes made to a difficulty: the solution, then decoys (wrong ways off it), then the rest.

A seed must always give the same maze, so don't change a number or an order in this folder.
"""

from dataclasses import dataclass

import numpy as np

from mazerace.generators.generation_steps import GenerationSteps
from mazerace.generators.graded.decoys import Decoys
from mazerace.generators.graded.lattice import Ground, Lattice
from mazerace.generators.graded.solution import winding_path
from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Progress


@dataclass(frozen=True)
class _Plan:
    winding: int
    """The solution's length, in percent of the straightest."""
    most_cover: int
    """The most that the solution may cover, in percent, so that decoys have room."""
    spacing: int
    """Solution cells for each decoy. With fewer, the solution would stand out by its forks."""
    honesty: int
    """How often, in percent, a glance at a junction should favour the right way."""
    stubs: int
    """The percentage of the solution's cells with a dead end too short to fool anyone."""


_PLANS = {
    "easy": _Plan(winding=135, most_cover=30, spacing=20, honesty=100, stubs=18),
    "medium": _Plan(winding=170, most_cover=32, spacing=5, honesty=56, stubs=0),
    "hard": _Plan(winding=230, most_cover=36, spacing=4, honesty=38, stubs=0),
}
_SHORTEST, _LONGEST = 92, 130
"""A varied length, in percent of the plan's."""


def graded(
    ground: Ground, rng: SeededRandom, difficulty: str, progress: Progress, *, vary_length: bool
) -> GenerationSteps:
    # Each difficulty draws a seed of its own, so that one seed's three mazes are unrelated.
    rng = SeededRandom(int(rng.raw(len(_PLANS))[list(_PLANS).index(difficulty)]))
    plan, lattice = _PLANS[difficulty], Lattice(ground, rng, progress)
    straightest = lattice.width // 2 + lattice.height // 2 - 1
    length = min(straightest * plan.winding, lattice.cells * plan.most_cover) // 100
    if vary_length:
        length = length * (_SHORTEST + int(rng.raw(1)[0]) % (_LONGEST - _SHORTEST)) // 100
    path = winding_path(lattice, length)
    lattice.carve(path)

    decoys = Decoys(lattice, path, plan.honesty)
    deep = decoys.lay_along(plan.spacing)
    decoys.lay_stubs(plan.stubs)
    lattice.fill_from(deep)
    # Whatever the solution and the border have cut off needs a way in of its own.
    for decoy in decoys.into_pockets():
        lattice.fill_from([decoy])
    return GenerationSteps(lattice.uncarved, np.array(lattice.opened, dtype=np.intp))
