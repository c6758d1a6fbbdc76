"""What a status line says about pieces: what is held, what is left, and what is in the way."""

from rich.text import Text

from mazerace.grid import Direction, Position, neighbour, neighbours
from mazerace.movement.rule import Movement, State
from mazerace.pieces import KEY_SHAPES
from mazerace_client.tui import palette, piece_looks
from mazerace_client.tui.palette import WARNING, swatch


def collection(movement: Movement, state: State) -> list[Text]:
    """A part for the checkpoints and one for the keys, if the maze has any."""
    pieces, parts = movement.terrain.pieces, []
    if total := len(pieces.checkpoints):
        left = len(movement.targets(state))
        marks = [palette.CHECKPOINT] * left + [palette.CHECKPOINT_TAKEN] * (total - left)
        words = f" {left} to touch" if left else " now the goal!"
        parts.append(Text.assemble(*map(swatch, marks), words))
    if pieces.doors:
        keys = (
            piece_looks.key_not_held(index)
            if movement.is_locked(state, it.door)
            else piece_looks.key(index)
            for index, it in enumerate(pieces.doors)
        )
        parts.append(Text(" ").join([Text("Keys"), *map(swatch, keys)]))
    return parts


def key_wanted(movement: Movement, state: State, pressed: Direction | None) -> Position | None:
    """Where the key lies for a locked door beside the racer. The door pressed into comes first."""
    key_for = {it.door: it.key for it in movement.terrain.pieces.doors}
    ahead = [neighbour(state.tile, pressed)] if pressed else []
    beside = (*ahead, *neighbours(state.tile))
    return next((key_for[tile] for tile in beside if movement.is_locked(state, tile)), None)


def why_stopped(movement: Movement, state: State, pressed: Direction | None) -> Text | None:
    """For a racer who stands still, if a piece is the reason."""
    pieces = movement.terrain.pieces
    if key := key_wanted(movement, state, pressed):
        index = [it.key for it in pieces.doors].index(key)
        words = f"Locked: it needs the {KEY_SHAPES[index]} key "
        return Text.assemble((words, WARNING), swatch(piece_looks.key(index)))
    for gate in pieces.gates:
        if neighbour(gate.at, gate.dir) == state.tile and pressed is gate.dir.opposite:
            return Text.assemble(("One way only ", WARNING), swatch(piece_looks.gate(gate.dir)))
    for index, pair in enumerate(pieces.portals):
        if state.tile in pair:
            return Text.assemble("Came through ", swatch(piece_looks.portal(index)))
    return None
