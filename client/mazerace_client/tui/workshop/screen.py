"""The workshop screen: its commands, its status line and its animations."""

import asyncio
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.bots.levels import USUAL_BOTS, line_up
from mazerace.generators.recipe import Recipe
from mazerace.maze import Maze
from mazerace.names import printable
from mazerace.searches import compare
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import USUAL
from mazerace.words import counted
from mazerace_client.core.errors import UserError
from mazerace_client.core.stored.kept_edits import KeptEdits
from mazerace_client.tui.dialogs import Pick
from mazerace_client.tui.keys import in_every_layout
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, WARNING
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.workshop.animation_player import AnimationPlayer
from mazerace_client.tui.workshop.animations import (
    SearchAnimation,
    WaveAnimation,
    outcome,
)
from mazerace_client.tui.workshop.canvas import Canvas
from mazerace_client.tui.workshop.draft import Draft
from mazerace_client.tui.workshop.draft_files import DraftFiles, offer_kept_edits
from mazerace_client.tui.workshop.generator_animation import GeneratorAnimation
from mazerace_client.tui.workshop.new_maze import MazeRequest, NewMaze
from mazerace_client.tui.workshop.tool_bar import ToolBar
from mazerace_client.tui.workshop.tools import Tool

_WHILE_PLAYING = ("pause", "step", "speed", "gif", "skip")
_WHILE_EDITING = ("open", "save", "export", "undo", "redo", "race", "back")


class WorkshopScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1,ctrl+n", "new", "new", key_display="1", tooltip="generate a maze"),
        Binding("2,ctrl+o", "open", "open", key_display="2"),
        Binding("3,ctrl+s", "save", "save", key_display="3", tooltip="save (Ctrl+S)"),
        Binding("4", "export", "export", key_display="4", tooltip="export as text or a picture"),
        Binding("4", "gif", "GIF", key_display="4", tooltip="export this animation as a GIF"),
        Binding(
            f"5,ctrl+z,backspace,{in_every_layout('u')}",
            "undo",
            "undo",
            key_display="5",
            tooltip="undo (Ctrl+Z)",
        ),
        Binding("6", "wave", "wave", key_display="6", tooltip="watch the wave spread"),
        Binding("7", "race", "race", key_display="7", tooltip="race this maze"),
        Binding("8,ctrl+y", "redo", "redo (Ctrl+Y)", key_display="8", show=False),
        Binding("9", "compare", "compare", key_display="9", tooltip="compare four ways to search"),
        Binding("space", "pause", "pause", key_display="Space"),
        Binding("full_stop", "step(1)", "step", key_display=". ,", tooltip="a step on, or back"),
        Binding("comma", "step(-1)", show=False),
        Binding("plus,equals_sign", "speed(2)", "speed", key_display="+ -"),
        Binding("minus", "speed(0.5)", show=False),
        Binding("escape", "skip", "end", key_display="Esc", tooltip="end the animation"),
        Binding("escape", "back", "leave", key_display="Esc", show=False),
    ]
    ABOUT = (
        "Click to place the start, then the goal. Tab picks walls or pieces instead. Drag "
        "from floor to draw walls, and from a wall to erase them."
        " The wheel scrolls. The arrows move the cursor; with Shift they extend "
        "the wall or floor under it, and PgUp, PgDn, Home and End leap. "
        "! marks a trap: a racer who gets there can never finish."
    )

    def __init__(
        self,
        maze: Maze | None = None,
        path: Path | None = None,
        notice: str = "",
        *,
        kept: KeptEdits | None = None,
    ) -> None:
        """`kept` are edits that the player has already asked to have back."""
        super().__init__()
        self._request = MazeRequest(Recipe.part_of(USUAL))
        self._draft = Draft(maze or self._request.recipe.make())
        self._files = DraftFiles(self, self._draft, path)
        self._canvas, self._status = Canvas(self._draft, self.look_of), TextBox()
        self._animation_player = AnimationPlayer(self._canvas)
        self._tool_bar = ToolBar(self._canvas)
        self._notice, self._kept = notice, kept

    def body(self) -> ComposeResult:
        yield from (self._status, self._tool_bar, self._animation_player, self._canvas)

    def on_mount(self) -> None:
        self._canvas.follow(self._draft.start)
        if self._notice:
            self.call_after_refresh(self.tell, self._notice)
        self.attempt(self._offer_kept_edits)

    async def _offer_kept_edits(self) -> None:
        if kept := self._kept or await offer_kept_edits(self):
            self._files.restore(kept)
            self._reset_canvas()

    def keep_unsaved_work(self) -> None:
        try:
            self._files.keep_unsaved()
        except UserError as error:
            self.game.exit_message = f"The unsaved edits were lost. {error}"

    def may_suspend(self) -> bool:
        return False  # Here Ctrl+Z is undo.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in (_WHILE_EDITING if self._canvas.playing else _WHILE_PLAYING)

    def on_canvas_changed(self) -> None:
        self._status.show(self._status_line())
        self._tool_bar.draw()

    def on_canvas_refused(self, message: Canvas.Refused) -> None:
        self.tell(message.reason)

    def on_screen_resume(self) -> None:
        self.on_canvas_changed()

    async def may_quit(self) -> bool:
        try:
            return await self._files.may_discard()
        except UserError as error:
            self.tell(str(error))
            return False

    def action_back(self) -> None:
        async def leave() -> None:
            if await self._files.may_discard():
                self.dismiss()

        self.attempt(leave)

    def action_new(self) -> None:
        self.attempt(self._generate)

    def action_open(self) -> None:
        async def open_file() -> None:
            if await self._files.open():
                self._reset_canvas()

        self.attempt(open_file)

    def action_save(self) -> None:
        async def save() -> None:
            await self._files.save()
            self.on_canvas_changed()

        self.attempt(save)

    def action_export(self) -> None:
        self.attempt(self._files.export)

    def action_undo(self) -> None:
        if self._canvas.tools.first_half:
            self._canvas.choose(self._canvas.tools.chosen)
        elif not self._draft.undo():
            self.tell("There is nothing to undo.")
        self._canvas.edited()

    def action_redo(self) -> None:
        if not self._draft.redo():
            self.tell("There is nothing to redo.")
        self._canvas.edited()

    def action_wave(self) -> None:
        if self._may_search() and (solution := self._canvas.solution):
            self._canvas.follow(self._draft.start)
            self._animation_player.play(WaveAnimation(solution))

    def action_compare(self) -> None:
        if self._may_search():
            self.attempt(self._compare)

    def _may_search(self) -> bool:
        if self._draft.pieces.changes_steps:
            self.tell(
                "These searches step from any floor to the floor beside it, so they would find the "
                "wrong way among doors, portals, gates or ice. Watch them on a maze without those."
            )
        return not self._draft.pieces.changes_steps

    def action_pause(self) -> None:
        self._animation_player.toggle_pause()

    def action_step(self, steps: int) -> None:
        self._animation_player.step(steps)

    def action_speed(self, factor: float) -> None:
        self._animation_player.change_speed(factor)

    def action_skip(self) -> None:
        self._animation_player.play(None)

    def action_gif(self) -> None:
        if animation := self._canvas.playing:
            self._animation_player.step(0)
            gif = partial(animation.gif, self._draft.maze())
            self.attempt(partial(self._files.export_gif, gif))

    def action_race(self) -> None:
        self.attempt(self._race)

    async def _race(self) -> None:
        answers = [("Against bots", "bots"), ("Alone", "alone"), ("Host it for friends", "host")]
        answer, maze = await self.ask(Pick("Race this maze", answers)), self._draft.maze()
        if answer == "host":
            await self.enter_room(self.launcher.host(FlatSettings(), maze))
        elif answer:
            bots = line_up(USUAL_BOTS) if answer == "bots" else []
            await self.enter_room(self.launcher.solo(FlatSettings(), maze, bots))

    async def _generate(self) -> None:
        if (request := await self.ask(NewMaze(self._request))) is None:
            return
        self._request = request
        self._status.show(Text(" Generating…", BOLD))
        try:
            animation = await asyncio.to_thread(GeneratorAnimation, request.recipe)
        finally:
            self.on_canvas_changed()
        self._draft.replace(animation.maze)
        self._reset_canvas()
        if request.watch:
            self._animation_player.play(animation)

    async def _compare(self) -> None:
        searches = await asyncio.to_thread(compare, self._draft.maze())
        rows = [(f"{search.name:<15}{outcome(search)}", search) for search in searches]
        if search := await self.ask(Pick("From start to goal: choose one to watch", rows)):
            self._canvas.follow(self._draft.start)
            self._animation_player.play(SearchAnimation(search, self._draft.walls.shape))

    def _reset_canvas(self) -> None:
        self._canvas.cursor = self._draft.start
        self._canvas.tools.choose(Tool.START)
        self._canvas.edited()
        self._canvas.follow(self._draft.start)

    def _status_line(self) -> Text:
        canvas = self._canvas
        if animation := canvas.playing:
            return self._animation_player.heading(animation)
        if canvas.solution is None:
            verdict = Text("solving…", FAINT)
        elif canvas.solution.length is None:
            verdict = Text(canvas.solution.obstacle, WARNING)
        else:
            verdict = Text(f"path: {counted(canvas.solution.length, 'step')}", GOOD)
        if canvas.solution and (trap := canvas.solution.trap):
            verdict.append(f"  trap at {trap[0]},{trap[1]}: no way out", WARNING)
        name = printable(self._files.path.name) if self._files.path else "untitled"
        unsaved = "*" if self._draft.unsaved else ""
        where = f"  {canvas.cursor[0]},{canvas.cursor[1]}  {name}{unsaved}"
        advice = f"  {canvas.tools.advice()}".rstrip()
        return Text.assemble(" ", verdict, advice, (where, FAINT))
