"""The workshop's maze: drawn with its solution, and edited by mouse and keys."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from mazerace.grid import Direction, MazeError, Position, neighbour
from mazerace_client.tui import palette
from mazerace_client.tui.keys import direction_of, in_every_layout
from mazerace_client.tui.maze_look import MazeLook
from mazerace_client.tui.widgets.tile_view import GrowingView
from mazerace_client.tui.workshop.animations import Animation
from mazerace_client.tui.workshop.draft import Draft
from mazerace_client.tui.workshop.solution import Solution, is_quick_to_solve
from mazerace_client.tui.workshop.tools import Brush, Tool, Tools

_LEAP, _WHEEL = 10, 3
_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3
_REACHED = Segment("··", palette.FAINT)
_CURSOR = Style(color=palette.MISTAKE_COLOUR, bold=True)
_TRAP = palette.label("!!", palette.MISTAKE_COLOUR)


class Canvas(GrowingView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "tab", "next_tool(1)", "tool", key_display="Tab", tooltip="what a click or Enter places"
        ),
        Binding("shift+tab", "next_tool(-1)", show=False),
        Binding(
            f"delete,{in_every_layout('x')}",
            "erase",
            "erase the piece at the cursor",
            key_display="Del x",
            show=False,
        ),
        Binding("enter", "use_tool", "place it at the cursor", key_display="Enter", show=False),
        Binding("space", "toggle_wall", "draw or erase a wall", key_display="Space", show=False),
    ]

    class Changed(Message):
        pass

    @dataclass
    class Refused(Message):
        reason: str

    def __init__(self, draft: Draft, look_of: Callable[[Draft], MazeLook]) -> None:
        super().__init__()
        self._themed_look_of = look_of
        self.draft = draft
        self.tools = Tools(draft)
        self.cursor = draft.start
        self.solution: Solution | None = None
        """None while a large maze is being solved."""
        self.playing: Animation | None = None
        self._edits = 0
        self._solving = False
        self._drag_from: Position | None = None
        self._drag_brush: Brush | None = None
        self._was_too_large = False

    def on_mount(self) -> None:
        self.edited()

    def edited(self, *, finished: bool = True) -> None:
        """Redraw and solve again. A `finished` edit is one step of undo."""
        if finished:
            self.draft.commit()
        self._edits += 1
        self.tools.forget_unplaceable_half()
        self.playing = None
        if is_quick_to_solve(self.draft):
            self.solution = Solution.of(self.draft.maze())
        else:
            self.solution = None
            if not self._solving:
                self._solving = True
                self.run_worker(self._solve_in_thread())
        self._move_cursor(self.cursor, follow=False)
        self._redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.playing is None

    def choose(self, tool: Tool) -> None:
        self.tools.choose(tool)
        self._redraw()

    def action_next_tool(self, by: int) -> None:
        tools = list(Tool)
        self.choose(tools[(tools.index(self.tools.chosen) + by) % len(tools)])

    def action_use_tool(self) -> None:
        try:
            self.tools.use(self.cursor)
        except MazeError as error:
            self.post_message(self.Refused(str(error)))
        self.edited()

    def action_erase(self) -> None:
        self.draft.erase(self.cursor)
        self.edited()

    def action_toggle_wall(self) -> None:
        self.draft.toggle_wall(self.cursor)
        self.edited()

    def on_key(self, event: events.Key) -> None:
        *modifiers, key = event.key.split("+")
        leaps = {"pageup": Direction.UP, "pagedown": Direction.DOWN}
        leaps |= {"home": Direction.LEFT, "end": Direction.RIGHT}
        direction = direction_of(event, number_pad=False) or leaps.get(key)
        if direction is None or modifiers not in ([], ["shift"]):
            return
        event.stop()
        brush = self.tools.brush_to_extend(self.cursor)
        if modifiers:
            brush(self.cursor)
        for _ in range(_LEAP if key in leaps else 1):
            self._move_cursor(neighbour(self.cursor, direction), follow=True)
            if modifiers:
                brush(self.cursor)
        if modifiers:
            self.edited()
        self.post_message(self.Changed())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if (tile := self.tile_at(event.x, event.y)) is None:
            return
        self._move_cursor(tile, follow=False)
        if event.button == _RIGHT_BUTTON:
            try:
                self.draft.refuse_border(tile)
                self.draft.move_goal(tile)
            except MazeError as error:
                self.post_message(self.Refused(str(error)))
            self.edited()
        elif event.button == _LEFT_BUTTON:
            self._drag_from, self._drag_brush = tile, None
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        tile = self.tile_at(event.x, event.y)
        if self._drag_from is None or tile is None or tile == self._drag_from:
            return
        if self._drag_brush is None:
            self._drag_brush = self.tools.brush_to_drag(self._drag_from)
        for passed in _line(self._drag_from, tile):
            self._drag_brush(passed)
        self._drag_from = self.cursor = tile
        self.edited(finished=False)

    def on_mouse_up(self) -> None:
        if self._drag_from is None:
            return
        self._drag_from = None
        self.release_mouse()
        if self._drag_brush is None:
            self.action_use_tool()
        else:
            self.edited()

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._wheel(_WHEEL, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._wheel(-_WHEEL, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_right(self) -> None:
        self._wheel(_WHEEL, sideways=True)

    def on_mouse_scroll_left(self) -> None:
        self._wheel(-_WHEEL, sideways=True)

    def _wheel(self, tiles: int, *, sideways: bool) -> None:
        self.pan(0 if sideways else tiles, tiles if sideways else 0)

    def _move_cursor(self, tile: Position, *, follow: bool) -> None:
        height, width = self.draft.walls.shape
        before = self.cursor
        self.cursor = min(max(tile[0], 0), height - 1), min(max(tile[1], 0), width - 1)
        self.repaint([before, self.cursor])
        if follow:
            self.follow(self.cursor)

    async def _solve_in_thread(self) -> None:
        solved = None
        while solved != self._edits:
            solved = self._edits
            solution = await asyncio.to_thread(Solution.of, self.draft.maze())
        self.solution = self.solution or solution
        self._solving = False
        self._redraw()

    def _redraw(self) -> None:
        if self.solution:
            if self.solution.too_large and not self._was_too_large:
                self.post_message(self.Refused(self.solution.too_large))
            self._was_too_large = bool(self.solution.too_large)
        self._maze_look = self._themed_look_of(self.draft)
        self.show(self.draft.walls.shape, self._look_with_cursor)
        self.post_message(self.Changed())

    def _look_with_cursor(self, tile: Position) -> Segment:
        look = self._look_of(tile)
        if tile != self.cursor or self.playing:
            return look
        if tile in self._maze_look.landmarks or tile == self.tools.first_half or look is _TRAP:
            return type(look)(look.text, (look.style or palette.PLAIN) + Style(underline=True))
        # Without colour, only the reversal shows that the cursor is on a wall.
        on_wall = Style(reverse=self.app.no_color and bool(self.draft.walls[tile]))
        return palette.Label("[]", (look.style or palette.PLAIN) + _CURSOR + on_wall)

    def _look_of(self, tile: Position) -> Segment:
        maze_look, solution = self._maze_look, self.solution
        if self.playing:
            return self.playing.look(tile, maze_look)
        if tile == self.tools.first_half:
            return self.tools.first_half_look()
        if solution is None:
            return maze_look.at(tile)
        if tile == solution.trap:
            piece = maze_look.landmarks.get(tile)
            return palette.Label(f"!{palette.initial_of(piece)}", _TRAP.style) if piece else _TRAP
        if solution.length is None and solution.reached.item(tile):
            return maze_look.at(tile, _REACHED)
        return maze_look.at(tile, palette.PATH if solution.on_path.item(tile) else palette.FLOOR)


def _line(origin: Position, end: Position) -> list[Position]:
    """Tiles joined edge to edge, since a fast drag reports only some of those that it crosses."""
    down, across = end[0] - origin[0], end[1] - origin[1]
    tiles = [origin]
    length = max(abs(down), abs(across))
    for step in range(1, length + 1):
        row = origin[0] + round(down * step / length)
        col = origin[1] + round(across * step / length)
        tiles += [(row, tiles[-1][1]), (row, col)]
    return tiles
