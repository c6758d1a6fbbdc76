"""The pieces that can lie on a maze's floor. `movement/` has their rules."""

from collections.abc import Iterator
from typing import Any, Protocol

from msgspec import Struct

from mazerace.grid import Direction, MazeError, Position, Walls, floor_tile

MAX_CHECKPOINTS = 6
MAX_DOORS = 3
MAX_PORTALS = 4
MAX_GATES = 12

KEY_SHAPES = ("round", "triangle", "square")
"""By a door's index. A key and its door are drawn with the same shape."""

RULES = {
    "checkpoints": "Touch every checkpoint, in any order, before the goal.",
    "doors": "A door opens once you have touched the key of its shape.",
    "portals": "A portal takes you to the other one with its number.",
    "gates": "A gate can be crossed only the way that its arrow points.",
    "ice": "On ice you slide until something stops you.",
}
"""Each kind's rule in one line, for a player who meets it for the first time."""


class Door(Struct, frozen=True):
    door: Position
    key: Position


class Gate(Struct, frozen=True):
    at: Position
    dir: Direction


class Pieces(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The JSON forms of a maze inherit these fields, so they carry every kind of piece."""

    checkpoints: tuple[Position, ...] = ()
    doors: tuple[Door, ...] = ()
    portals: tuple[tuple[Position, Position], ...] = ()
    gates: tuple[Gate, ...] = ()
    ice: tuple[Position, ...] = ()

    def piece_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Pieces.__struct_fields__}

    @property
    def has_pieces(self) -> bool:
        return bool(self.checkpoints) or self.changes_steps

    @property
    def changes_steps(self) -> bool:
        """Whether a step can do anything but move to the floor beside it."""
        return bool(self.doors or self.portals or self.gates or self.ice)

    def rules(self) -> dict[str, str]:
        return {kind: RULES[kind] for kind, pieces in self.piece_fields().items() if pieces}

    def piece_tiles(self) -> Iterator[Position]:
        yield from self.checkpoints
        yield from (tile for it in self.doors for tile in (it.door, it.key))
        yield from (tile for pair in self.portals for tile in pair)
        yield from (gate.at for gate in self.gates)
        yield from self.ice

    def without(self, *tiles: Position) -> "Pieces":
        """A door goes with its key, and a portal with its twin."""
        gone = set(tiles)
        return Pieces(
            checkpoints=tuple(it for it in self.checkpoints if it not in gone),
            doors=tuple(it for it in self.doors if gone.isdisjoint((it.door, it.key))),
            portals=tuple(pair for pair in self.portals if gone.isdisjoint(pair)),
            gates=tuple(it for it in self.gates if it.at not in gone),
            ice=tuple(it for it in self.ice if it not in gone),
        )

    def checked(self, walls: Walls, start: Position, goal: Position) -> "Pieces":
        """The same pieces with plain integers. Raises MazeError for one that is out of place."""
        limits = (
            (self.checkpoints, MAX_CHECKPOINTS, "checkpoints"),
            (self.doors, MAX_DOORS, "doors"),
            (self.portals, MAX_PORTALS, "pairs of portals"),
            (self.gates, MAX_GATES, "gates"),
        )
        for pieces, most, name in limits:
            if len(pieces) > most:
                raise MazeError(f"A maze has at most {most} {name}, not {len(pieces)}.")
        used = {start, goal}

        def placed(tile: Position, name: str) -> Position:
            row, col = floor_tile(walls, tile, name)
            if (row, col) in used:
                raise MazeError(f"The {name} {row},{col} needs a tile of its own.")
            used.add((row, col))
            return row, col

        def placed_gate(gate: Gate) -> Gate:
            row, col = placed(gate.at, "gate")
            if gate.dir not in tuple(Direction):
                ways = ", ".join(Direction)
                raise MazeError(f'The gate at {row},{col} needs a "dir" that is one of {ways}.')
            return Gate((row, col), Direction(gate.dir))

        return Pieces(
            checkpoints=tuple(placed(it, "checkpoint") for it in self.checkpoints),
            doors=tuple(Door(placed(it.door, "door"), placed(it.key, "key")) for it in self.doors),
            portals=tuple((placed(a, "portal"), placed(b, "portal")) for a, b in self.portals),
            gates=tuple(map(placed_gate, self.gates)),
            ice=tuple(placed(it, "ice") for it in self.ice),
        )

    def fingerprint_text(self) -> str:
        """Records are kept by a maze's fingerprint, so this must never change."""
        kinds: dict[str, list[tuple[object, ...]]] = {
            "": list(self.checkpoints),
            ";doors": [(*it.door, *it.key) for it in self.doors],
            ";portals": [(*min(pair), *max(pair)) for pair in self.portals],
            ";gates": [(*it.at, it.dir) for it in self.gates],
            ";ice": list(self.ice),
        }
        return "".join(
            kind + "".join(f",{value}" for piece in sorted(pieces) for value in piece)
            for kind, pieces in kinds.items()
            if pieces
        )


class Terrain(Protocol):
    """A maze, or as much of one as a racer knows."""

    @property
    def walls(self) -> Walls: ...
    @property
    def start(self) -> Position: ...
    @property
    def goal(self) -> Position: ...
    @property
    def pieces(self) -> Pieces: ...
    def is_wall(self, position: Position) -> bool: ...
