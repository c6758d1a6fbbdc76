"""Mazes made to a difficulty: the solution first, then decoys off it, then the rest.

Seeds are promised, so any change to a number or an order in this folder breaks a release.
"""

from dataclasses import dataclass

import numpy as np

from mazerace.generators.dice import Dice
from mazerace.generators.graded.decoys import Decoys
from mazerace.generators.graded.lattice import Lattice
from mazerace.generators.graded.solution import winding_path
from mazerace.generators.work import Work, closed_cells
from mazerace.grid import Progress


@dataclass(frozen=True)
class _Plan:
    winding: int
    """The solution's length, in percent of the straightest."""
    most_ground: int
    """The most that the solution may cover, in percent, so that decoys have room."""
    spacing: int
    """Cells of the solution for each decoy. Any closer, and it would fork more than they do."""
    honesty: int
    """How often, in percent, a glance at a junction should favour the right way."""
    stubs: int
    """The percentage of the solution's cells with a dead end too short to fool anyone."""


_PLANS = {
    "easy": _Plan(winding=135, most_ground=30, spacing=20, honesty=100, stubs=18),
    "medium": _Plan(winding=170, most_ground=32, spacing=5, honesty=56, stubs=0),
    "hard": _Plan(winding=230, most_ground=36, spacing=4, honesty=38, stubs=0),
}


def graded(width: int, height: int, dice: Dice, difficulty: str, progress: Progress) -> Work:
    # One seed's three mazes should be unrelated.
    dice = Dice(int(dice.raw(len(_PLANS))[list(_PLANS).index(difficulty)]))
    plan, lattice = _PLANS[difficulty], Lattice(width, height, dice, progress)
    straightest = width // 2 + height // 2 - 1
    length = min(straightest * plan.winding, lattice.cells * plan.most_ground) // 100
    path = winding_path(lattice, length)
    lattice.carve(path)

    decoys = Decoys(lattice, path, plan.honesty)
    deep = decoys.lay_along(plan.spacing)
    decoys.lay_stubs(plan.stubs)
    lattice.fill_from(deep)
    # Whatever the solution and the border have cut off needs a way in of its own.
    for decoy in decoys.into_pockets():
        lattice.fill_from([decoy])
    return Work(closed_cells(width, height), np.array(lattice.opened, dtype=np.intp))
