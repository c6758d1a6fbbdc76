"""The maze at full size, with each wrong turn marked, and the time that it cost."""

from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.grid import DIRECTION_OF, Direction, Position, neighbour
from mazerace.maze import Maze
from mazerace.movement.rule import Movement
from mazerace.racing.review import Review, WrongTurn
from mazerace.words import counted, seconds
from mazerace_client.tui import palette, piece_looks
from mazerace_client.tui.keys import direction_of
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.widgets.tile_view import GrowingView

_PAN = 4


class ReviewScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,space", "next(1)", "next wrong turn", key_display="Tab"),
        Binding("shift+tab", "next(-1)", show=False),
        Binding("up", "pan", "scroll", key_display="←↑↓→"),
    ]
    ABOUT = (
        "A wrong turn is a step away from the finish. It costs the steps that it took to get as "
        "near again, timed at full pace. Where several routes are shortest, any of them is right."
    )

    def __init__(self, maze: Maze, route: str, trail: list[Position], done: Review | None) -> None:
        """`route` is a shortest one, and `trail` the tiles that the racer walked."""
        super().__init__()
        self._maze = maze
        self._path = set(Movement(maze).path_of(route))
        self._slide_starts = _slide_starts(maze, route)
        self._trail = set(trail)
        self._turns = done.wrong_turns if done else []
        self._chosen = 0
        self._view, self._costs = GrowingView(), TextBox()

    def body(self) -> ComposeResult:
        parts = [(palette.PATH, "shortest path"), (palette.PATH_TAKEN, "where you took it")]
        parts += [(palette.TRAIL, "detours"), (_marker(1, chosen=False), "wrong turn")]
        legend = (Text.assemble(" ", palette.swatch(tile), f" {label}  ") for tile, label in parts)
        yield TextBox(Text.assemble(*legend))
        yield from (self._view, self._costs)

    def on_mount(self) -> None:
        self._maze_look = self.look_of(self._maze)
        self._view.show(self._maze.walls.shape, self._look)
        self.action_next(0)

    def on_key(self, event: events.Key) -> None:
        if direction := direction_of(event):
            event.stop()
            down, across = neighbour((0, 0), direction)
            self._view.pan(down * _PAN, across * _PAN)

    def action_next(self, by: int) -> None:
        if not self._turns:
            self._costs.show(Text(" No wrong turns!" if self._trail else "", palette.GOOD))
            return
        self._chosen = (self._chosen + by) % len(self._turns)
        numbered = list(enumerate(self._turns, 1))
        markers: dict[Position, Segment] = {}
        costs = Text()
        # The chosen turn goes first, so that it shows even if others were taken at the same tile.
        for number, turn in numbered[self._chosen :] + numbered[: self._chosen]:
            marker = _marker(number, chosen=number == self._chosen + 1)
            markers.setdefault(turn.at, marker)
            cost = f" {cost_of(turn)}, {seconds(turn.cost_ms)} "
            costs += Text.assemble(" ", palette.swatch(marker), cost)
        self._view.place(markers)
        self._view.follow(self._turns[self._chosen].at)
        self._costs.show(costs)

    def _look(self, tile: Position) -> Segment:
        if tile in self._path:
            floor = palette.PATH_TAKEN if tile in self._trail else palette.PATH
        else:
            floor = palette.TRAIL if tile in self._trail else palette.FLOOR
        if tile in self._slide_starts:
            floor = piece_looks.slide_start(floor, self._slide_starts[tile])
        return self._maze_look.at(tile, floor)


def cost_of(turn: WrongTurn) -> str:
    steps = counted(turn.steps, "step")
    return f"{turn.plan[0].upper()}{turn.plan[1:]} cost {steps}" if turn.plan else steps


def _slide_starts(maze: Maze, route: str) -> dict[Position, Direction]:
    """Where the shortest path stops on ice, and the way that it goes on."""
    movement = Movement(maze)
    steps = zip(movement.states_along(route), route, strict=False)
    return {
        state.tile: DIRECTION_OF[letter]
        for state, letter in steps
        if state.tile in movement.ice and state.heading is None
    }


def _marker(number: int, *, chosen: bool) -> Segment:
    text = f"{'>' if chosen and number < 10 else ''}{number % 100}".rjust(2)
    return palette.label(text, palette.GOAL_COLOUR if chosen else palette.MISTAKE_COLOUR)
