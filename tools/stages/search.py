"""Fills in the open parts of a sketch, by simulated annealing on the measures."""

import math
import random

from mazerace.grid import MazeError
from tools.stages.drawings import DOORS, SYMBOLS_OF, maze_of
from tools.stages.measures import WIDE_LEAD, Measures

_CHOICES = {"?": ".#", "*": "~#"}
_IN_DOORWAYS = DOORS + SYMBOLS_OF["gates"]
_FIRST_HEAT, _LAST_HEAT = 2.0, 0.2
_SHARE_OF_PIECE_MOVES = 0.3


def merit(measures: Measures, presses: int) -> float:
    """High for about that many presses, on a route that is hard to see and clearly the best."""
    return (
        1.5 * min(measures.misleading, 0.6 * presses)
        + 8 * measures.lead / WIDE_LEAD
        + 20 * min(measures.unused, 0.45)
        - abs(len(measures.presses) - presses)
        - 7 * (measures.steps > measures.shortest)
        - 30 * measures.retraced  # Walking back from a dead end adds length, but nothing to decide.
        - 10 * len(measures.idle)
    )


class Sketch:
    """A drawing in which `?` is floor or wall and `*` is ice or wall, with pieces to place."""

    def __init__(self, drawing: str, pieces: str, chance: random.Random) -> None:
        rows = drawing.split()
        self._tiles, self._stride = "\n".join(rows), len(rows[0]) + 1
        self._pieces, self._chance = pieces, chance
        self._open = [index for index, it in enumerate(self._tiles) if it in _CHOICES]
        self._sites = {piece: self._sites_for(piece) for piece in pieces}
        if not (self._open or pieces) or not all(self._sites.values()):
            raise MazeError("The sketch has nothing to fill in, or no place for a piece.")

    def _sites_for(self, piece: str) -> list[int]:
        """Doors and gates go between the cells, which lie on odd rows and columns."""
        odd_coordinates = 1 if piece in _IN_DOORWAYS else 2
        return [
            index
            for index, tile in enumerate(self._tiles)
            if tile == "*"
            or (
                tile in ".?"
                and sum(it % 2 for it in divmod(index, self._stride)) == odd_coordinates
            )
        ]

    def first(self) -> tuple[frozenset[int], list[int]]:
        """The open tiles that are wall, and the tile of each piece."""
        return frozenset(), [self._chance.choice(self._sites[it]) for it in self._pieces]

    def changed(self, walls: frozenset[int], places: list[int]) -> tuple[frozenset[int], list[int]]:
        places = places[:]
        for _ in range(self._chance.randint(1, 2)):
            if places and (not self._open or self._chance.random() < _SHARE_OF_PIECE_MOVES):
                which = self._chance.randrange(len(places))
                places[which] = self._chance.choice(self._sites[self._pieces[which]])
            else:
                walls ^= {self._chance.choice(self._open)}
        return walls, places

    def drawing(self, walls: frozenset[int], places: list[int]) -> str:
        tiles = list(self._tiles)
        for index in self._open:
            tiles[index] = _CHOICES[tiles[index]][index in walls]
        for piece, index in zip(self._pieces, places, strict=True):
            tiles[index] = piece
        return "".join(tiles)


def search(drawing: str, pieces: str, *, presses: int, pace: float, tries: int, seed: int) -> str:
    """The best drawing found. Raises MazeError if none could be raced."""
    chance = random.Random(seed)
    sketch = Sketch(drawing, pieces, chance)
    kept, kept_merit = sketch.first(), -math.inf
    best, best_merit = "", -math.inf
    for count in range(tries):
        heat = _FIRST_HEAT * (_LAST_HEAT / _FIRST_HEAT) ** (count / tries)
        candidate = sketch.changed(*(kept if best else sketch.first()))
        filled = sketch.drawing(*candidate)
        try:
            found = merit(Measures.of(maze_of(filled), pace), presses)
        except MazeError:
            continue
        if found > kept_merit - heat * chance.expovariate(1):
            kept, kept_merit = candidate, found
        if found > best_merit:
            best, best_merit = filled, found
    if not best:
        raise MazeError("No way of filling in the sketch that was tried can be raced.")
    return best
