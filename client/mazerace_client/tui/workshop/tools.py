"""The workshop's tools: what a click or a drag does to the draft."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial

from rich.segment import Segment

from mazerace.grid import Direction, MazeError, Position, neighbour
from mazerace.pieces import (
    KEY_SHAPES,
    MAX_CHECKPOINTS,
    MAX_DOORS,
    MAX_GATES,
    MAX_PORTALS,
    Door,
    Gate,
    Pieces,
)
from mazerace_client.tui import piece_looks
from mazerace_client.tui.workshop.draft import Draft

Brush = Callable[[Position], None]

_CLOCKWISE = (Direction.RIGHT, Direction.DOWN, Direction.LEFT, Direction.UP)


class Tool(StrEnum):
    START = "start"
    GOAL = "goal"
    WALL = "wall"
    CHECKPOINT = "checkpoint"
    DOOR = "door"
    PORTAL = "portal"
    GATE = "gate"
    ICE = "ice"
    ERASE = "erase"


_ADVICE = {
    Tool.DOOR: "The door, then its key.",
    Tool.PORTAL: "One portal, then its twin.",
    Tool.GATE: "Again on a gate turns it.",
    Tool.ICE: "Drag, or Shift and arrows.",
    Tool.ERASE: "Takes pieces away.",
}


class Tools:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.chosen = Tool.START
        self.first_half: Position | None = None
        """A door that waits for its key, or a portal for its twin. The draft gets both at once."""

    def choose(self, tool: Tool) -> None:
        self.chosen, self.first_half = tool, None

    def advice(self) -> str:
        if self.first_half is None:
            return _ADVICE.get(self.chosen, "")
        if self.chosen is Tool.DOOR:
            return f"Now place the {KEY_SHAPES[len(self._draft.pieces.doors)]} key."
        return "Now place its twin."

    def first_half_look(self) -> Segment:
        if self.chosen is Tool.DOOR:
            return piece_looks.locked_door(len(self._draft.pieces.doors))
        return piece_looks.portal(len(self._draft.pieces.portals))

    def forget_unplaceable_half(self) -> None:
        """Call after an edit: a redo or a moved goal may have taken the half's tile or number."""
        if self.first_half is None:
            return
        try:
            self._check_space(self.first_half)
        except MazeError:
            self.first_half = None

    def use(self, tile: Position) -> None:
        """Raises MazeError, and changes nothing, if the piece can't go there."""
        draft = self._draft
        draft.refuse_border(tile)
        match self.chosen:
            case Tool.START:
                draft.move_start(tile)
                self.choose(Tool.GOAL)
            case Tool.GOAL:
                draft.move_goal(tile)
                self.choose(Tool.START)
            case Tool.CHECKPOINT if tile in draft.pieces.checkpoints:
                draft.erase(tile)
            case Tool.CHECKPOINT:
                self._check_space(tile)
                draft.add(Pieces(checkpoints=(tile,)))
            case Tool.DOOR | Tool.PORTAL:
                self._place_half(tile)
            case Tool.GATE:
                self._place_or_turn_gate(tile)
            case _:
                self.brush_to_drag(tile)(tile)

    def brush_to_drag(self, origin: Position) -> Brush:
        """A drag changes what it begins on: floor to wall or to ice, and back."""
        draft = self._draft
        if self.chosen is Tool.ERASE:
            return draft.erase
        if self.chosen is Tool.ICE:
            return self._erase_ice if origin in draft.pieces.ice else self._paint_ice
        return partial(draft.paint, wall=not draft.is_wall(origin))

    def brush_to_extend(self, origin: Position) -> Brush:
        """For Shift with the arrows, which spread what is under the cursor."""
        if self.chosen is Tool.ERASE:
            return self._draft.erase
        if self.chosen is Tool.ICE:
            return self._paint_ice
        return partial(self._draft.paint, wall=self._draft.is_wall(origin))

    def _paint_ice(self, tile: Position) -> None:
        """Walls stay, so that a rink can be painted round its rocks."""
        if not (self._draft.is_wall(tile) or self._draft.is_occupied(tile)):
            self._draft.add(Pieces(ice=(tile,)))

    def _erase_ice(self, tile: Position) -> None:
        if tile in self._draft.pieces.ice:
            self._draft.erase(tile)

    def _place_half(self, tile: Position) -> None:
        self._check_space(tile)
        if self.first_half is None:
            self.first_half = tile
            return
        first, self.first_half = self.first_half, None
        if tile == first:
            return
        if self.chosen is Tool.DOOR:
            self._draft.add(Pieces(doors=(Door(first, tile),)))
        else:
            self._draft.add(Pieces(portals=((first, tile),)))

    def _place_or_turn_gate(self, tile: Position) -> None:
        draft = self._draft
        if gate := next((it for it in draft.pieces.gates if it.at == tile), None):
            way = _CLOCKWISE[(_CLOCKWISE.index(gate.dir) + 1) % len(_CLOCKWISE)]
        else:
            self._check_space(tile)
            open_ways = (it for it in _CLOCKWISE if not draft.is_wall(neighbour(tile, it)))
            way = next(open_ways, Direction.RIGHT)
        draft.add(Pieces(gates=(Gate(tile, way),)))

    def _check_space(self, tile: Position) -> None:
        pieces = self._draft.pieces
        self._draft.refuse_border(tile)
        if self._draft.is_occupied(tile) and tile not in pieces.ice:
            raise MazeError("That tile is taken. Del or x erases a piece.")
        count, most, name = {
            Tool.CHECKPOINT: (len(pieces.checkpoints), MAX_CHECKPOINTS, "checkpoints"),
            Tool.DOOR: (len(pieces.doors), MAX_DOORS, "doors"),
            Tool.PORTAL: (len(pieces.portals), MAX_PORTALS, "pairs of portals"),
            Tool.GATE: (len(pieces.gates), MAX_GATES, "gates"),
        }[self.chosen]
        if count >= most:
            raise MazeError(f"A maze has at most {most} {name}. Del or x erases one.")
