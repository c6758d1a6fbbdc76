"""Wrong ways off the solution, picked so that no glance tells them from the right one."""

from collections.abc import Iterator

from mazerace.generators.graded.lattice import Cells, Lattice

_DEPTH, _GLANCE = 6, 4
_POCKET_CHOICE = 6


class Decoys:
    def __init__(self, lattice: Lattice, path: Cells, honesty: int) -> None:
        self._lattice = lattice
        self._path = path
        self._honesty = honesty
        self._bias: dict[str, int] = {}
        """For each cue, how much more often than intended it has pointed the right way."""

    def lay_along(self, spacing: int) -> list[Cells]:
        """One deep decoy from each stretch of the solution that has room for one."""
        stretches = range(0, len(self._path) - 1, spacing)
        laid = []
        for chosen in self._lattice.rng.shuffled(len(stretches)).tolist():
            entrances = self._entrances(range(stretches[chosen], stretches[chosen] + spacing))
            tried = [(index, self._lattice.wander(cell, _DEPTH)) for index, cell in entrances * 3]
            if deep := [(index, walk) for index, walk in tried if len(walk) == _DEPTH]:
                laid.append(self._lay_best(deep))
        return laid

    def lay_stubs(self, percent: int) -> None:
        for index, cell in self._entrances(range(len(self._path))):
            if self._lattice.is_free[cell] and self._lattice.chance(percent):
                walk = self._lattice.wander(cell, 2 if self._lattice.chance(50) else 1)
                self._lattice.carve([self._path[index], *walk])

    def into_pockets(self) -> Iterator[Cells]:
        """Decoys into whatever is still free. Fill from each before asking for the next."""
        lattice = self._lattice
        entrances = self._entrances(range(len(self._path)))
        for at, (_, cell) in enumerate(entrances):
            while lattice.is_free[cell]:
                near = [it for it in entrances[at : at + _POCKET_CHOICE] if lattice.is_free[it[1]]]
                yield self._lay_best([(i, lattice.wander(first, _GLANCE)) for i, first in near])

    def _entrances(self, stretch: range) -> list[tuple[int, int]]:
        """Each free cell beside the stretch, with the index of the cell that it is beside."""
        path, lattice = self._path, self._lattice
        return [
            (index, path[index] + stride)
            for index in stretch[: len(path) - stretch.start]
            for stride in lattice.strides
            if lattice.is_free[path[index] + stride]
        ]

    def _lay_best(self, candidates: list[tuple[int, Cells]]) -> Cells:
        biases = [self._bias_with(index, walk) for index, walk in candidates]
        sizes = [sum(it * it for it in bias.values()) for bias in biases]
        best = sizes.index(min(sizes))
        (index, walk), self._bias = candidates[best], biases[best]
        self._lattice.carve([self._path[index], *walk])
        return walk

    def _bias_with(self, index: int, walk: Cells) -> dict[str, int]:
        """A racer may read the maze from either end, so the cues count both ways."""
        path, bias = self._path, dict(self._bias)
        ahead = path[index + 1 : index + 1 + _GLANCE]
        behind = path[max(0, index - _GLANCE) : index][::-1]
        for end, right, back in ((path[-1], ahead, behind), (path[0], behind, ahead)):
            if not right:
                continue
            came_from = back[0] if back else None
            right_cues = self._cues(path[index], came_from, right, end)
            decoy_cues = self._cues(path[index], came_from, walk, end)
            for cue in right_cues:
                favours_right = 50
                if right_cues[cue] != decoy_cues[cue]:
                    favours_right = 100 if right_cues[cue] > decoy_cues[cue] else 0
                wanted = self._honesty if cue in ("sets off", "leads") else 50
                key = f"{cue} {end}"
                bias[key] = bias.get(key, 0) + favours_right - wanted
        return bias

    def _cues(self, here: int, came_from: int | None, branch: Cells, end: int) -> dict[str, int]:
        """What a racer sees of a branch at a glance. A higher value makes it more tempting."""
        width, height = self._lattice.width, self._lattice.height
        tiles = [divmod(cell, width) for cell in branch[:_GLANCE]]
        (row, col), (end_row, end_col) = divmod(here, width), divmod(end, width)
        nearness = [-((r - end_row) ** 2) - (c - end_col) ** 2 for r, c in tiles]
        from_row, from_col = divmod(came_from, width) if came_from else (row, col - 2)
        turn = (row - from_row) * (tiles[0][1] - col) - (col - from_col) * (tiles[0][0] - row)
        return {
            "sets off": nearness[0],
            "leads": max(nearness),
            "runs far": max((r - row) ** 2 + (c - col) ** 2 for r, c in tiles),
            "straight": turn == 0,
            "left": turn,
            "inland": min(min(r, c, height - 1 - r, width - 1 - c) for r, c in tiles),
        }
