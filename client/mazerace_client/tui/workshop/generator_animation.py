"""A generator at work: it carves the walls, and then places the pieces."""

from rich.segment import Segment

from mazerace.drawing.inks import Ink
from mazerace.generators.generation_steps import flip
from mazerace.generators.recipe import Recipe
from mazerace.grid import Position
from mazerace.pieces import KEY_SHAPES, Pieces
from mazerace_client.tui import palette
from mazerace_client.tui.maze_look import MazeLook, thin_wall
from mazerace_client.tui.workshop.animations import FRONT, Animation, Inks

_METHODS = {
    "kruskal": "a random wall whose two sides no path joins yet",
    "reverse-delete": "a random passage whose two sides stay joined without it",
    "backtracker": "on to a random fresh cell, backing up first if there is none",
    "wilson": "along a random walk to the maze, with its loops erased",
    "rows": "one of this row's walls, picked by chance alone",
    "scatter": "each tile is wall or floor by chance alone",
}
_GRADED = "the route and its decoys, as this difficulty wants them"
_ROCKS = "a rock, for a slide to stop at"
_FOR_PIECES = "so that the way has to use the pieces"
# A piece is shown for several steps, or it would go by in a single frame.
_STEPS_A_PIECE = 12


class GeneratorAnimation(Animation):
    def __init__(self, recipe: Recipe) -> None:
        """Makes the maze, which can be slow. Raises MazeError if it can't be made."""
        self.maze, self._work = recipe.make_step_by_step()
        self._walls = self._work.before
        self._flips = self._work.flips.size
        self._carved = self._flips - self._work.loops - self._work.for_pieces
        """How many of the flips are the algorithm's own."""
        if recipe.ice:
            name, self._method = "the rink generator", _ROCKS
        elif recipe.difficulty:
            name, self._method = f"the {recipe.difficulty} generator", _GRADED
        else:
            name, self._method = recipe.algorithm, _METHODS[recipe.algorithm]
        placings = _placings(self.maze.pieces)
        self._placings = [words for words, _ in placings]
        self._placed_at = {
            tile: self._flips + index * _STEPS_A_PIECE
            for index, (_, tiles) in enumerate(placings)
            for tile in tiles
        }
        length = self._flips + len(placings) * _STEPS_A_PIECE
        super().__init__(f"{name.capitalize()} at work", length, seconds=4 + len(placings) / 2)

    def seek(self, progress: float) -> None:
        before = self.reached
        super().seek(progress)
        self._walls = self._walls.copy()  # A copy that is making a GIF may share this array.
        flip(self._walls, self._work.flips[min(before, self.reached) : max(before, self.reached)])

    def look(self, tile: Position, maze: MazeLook) -> Segment:
        if tile in (self.maze.start, self.maze.goal):
            return maze.at(tile)
        if tile == self._next():
            return FRONT
        if self._walls.item(tile):
            return thin_wall(self._walls, tile) if maze.has_thin_walls else maze.wall_at(tile)
        is_placed = tile in self._placed_at and self.reached >= self._placed_at[tile]
        return maze.at(tile) if is_placed else palette.FLOOR

    def explanation(self) -> str:
        if self.is_over:
            return "Done."
        if (tile := self._next()) is None:
            return f"Places {self._placings[(self.reached - self._flips) // _STEPS_A_PIECE]}."
        opens = self._walls[tile]
        if self.reached < self._carved or self.maze.ice:
            why = self._method
        elif opens and self.reached >= self._flips - self._work.loops:
            why = "a dead end, which makes a loop"
        else:
            why = _FOR_PIECES
        return f"{'Opens' if opens else 'Closes'} {tile[0]},{tile[1]}: {why}."

    def _next(self) -> Position | None:
        if self.reached >= self._flips:
            return None
        row, col = divmod(self._work.flips.item(self.reached), self._walls.shape[1])
        return row, col

    def _painted(self, inks: Inks) -> Inks:
        inks[:] = self._walls
        if tile := self._next():
            inks[tile] = Ink.BUSY
        return inks


def _placings(pieces: Pieces) -> list[tuple[str, tuple[Position, ...]]]:
    """In the generator's order: words for each piece, and its tiles."""
    placings = [("the ice", pieces.ice)] if pieces.ice else []
    for number, pair in enumerate(pieces.portals, 1):
        placings.append((f"portal {number} and its twin", pair))
    for shape, it in zip(KEY_SHAPES, pieces.doors, strict=False):
        placings.append((f"the {shape} door and its key", (it.door, it.key)))
    placings += [(f"a gate that points {it.dir}", (it.at,)) for it in pieces.gates]
    return placings + [("a checkpoint", (tile,)) for tile in pieces.checkpoints]
