"""The room screen: it keeps the player in the room, and shows the pane for the room's phase."""

import asyncio
from time import monotonic
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.wire.to_client import Phase, Start, ToClient
from mazerace_client.core.launcher import Destination
from mazerace_client.core.trouble import Trouble
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.dialogs import Pick, Tell
from mazerace_client.tui.room.countdown import CountdownPane
from mazerace_client.tui.room.lobby import LobbyPane
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.room.race import RacePane
from mazerace_client.tui.room.results import ResultsPane
from mazerace_client.tui.screen import GameScreen

_FRAME = 1 / 30
_RESULTS_LINGER = 3


class RoomScreen(GameScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "leave", key_display="Esc")]
    local_player: LocalPlayer

    def __init__(self, destination: Destination) -> None:
        super().__init__()
        self._destination = destination
        self._lobby, self._countdown = LobbyPane(), CountdownPane()
        self._race, self._results = RacePane(), ResultsPane()
        self._panes = self._lobby, self._countdown, self._race, self._results
        self._shown: Pane | None = None
        self._phase: Phase | None = None
        self._prefers_lobby = False

    def body(self) -> ComposeResult:
        yield from self._panes

    def about(self) -> str:
        return self._shown.ABOUT if self._shown else ""

    def least_size(self) -> tuple[int, int]:
        return (self._shown or Pane).LEAST_SIZE

    async def may_quit(self) -> bool:
        warning = "You are the server: leaving ends the room for everyone"
        return not self._has_guests() or await self._confirm(warning)

    def on_mount(self) -> None:
        self._begin(self._destination)
        self.set_interval(_FRAME, self._show)

    def on_results_pane_race_ghost(self, message: ResultsPane.RaceGhost) -> None:
        async def switch() -> None:
            ghost, replay = await self.launcher.best_run(message.maze)
            self._begin(await self.launcher.against(ghost, replay.settings))

        self.attempt(switch)

    def on_results_pane_shareable(self, message: ResultsPane.Shareable) -> None:
        self.game.parting_line = message.line

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "flip" or self.local_player.session.results is not None

    def action_flip(self) -> None:
        """Between races, switch between the results and the lobby."""
        self._prefers_lobby = not self._prefers_lobby
        self._show()

    def action_back(self) -> None:
        self.attempt(self._leave)

    async def _leave(self) -> None:
        race = self.local_player.session.race
        if race and race.running and not self._has_guests():
            may_leave = await self._confirm("Leave the race?")
        else:
            may_leave = await self.may_quit()
        if may_leave:
            self.dismiss()

    async def _confirm(self, question: str) -> bool:
        return bool(await self.ask(Pick(question, [("Leave", True), ("Stay", False)])))

    def _has_guests(self) -> bool:
        session = self.local_player.session
        present = (
            session.room.players if session.room and self.local_player.destination.shared_as else []
        )
        return any(p.connected and not p.bot and p.id != session.you for p in present)

    def _begin(self, destination: Destination) -> None:
        launcher = self.launcher
        self.local_player = LocalPlayer(
            destination, launcher.profile.name, self.tell, one_step=launcher.one_step
        )
        self.local_player.session.listeners.append(self._changed)
        for pane in self._panes:
            pane.local_player = self.local_player
        self._show()
        self.run_worker(self._stay(self.local_player), group="stay", exclusive=True)

    async def _stay(self, local_player: LocalPlayer) -> None:
        for warning in local_player.warnings:
            await self.ask(Tell(warning))
        try:
            await local_player.run()
        except Trouble as trouble:
            if self._shown is self._results:
                self.tell(str(trouble))
                await asyncio.sleep(_RESULTS_LINGER)
            self.dismiss(trouble)

    def _changed(self, message: ToClient | None) -> None:
        before, self._phase = self._phase, self.local_player.session.phase
        if self._phase is Phase.COUNTDOWN and before is Phase.RESULTS:
            self._prefers_lobby = False
            self.come_to_front()
        if isinstance(message, Start) and not message.elapsed_ms:
            self.come_to_front()
        self._show()

    def _show(self) -> None:
        if not self.is_attached or not self.is_running:
            return
        pane = self._pane_wanted()
        if pane is not self._shown:
            self._shown = pane
            for other in self._panes:
                other.display = other is pane
            pane.take_focus()
            self.check_size()
        pane.show(monotonic())

    def _pane_wanted(self) -> Pane:
        session = self.local_player.session
        if session.phase is Phase.RACING and session.race:
            return self._race
        if session.phase is Phase.RESULTS and session.results and not self._prefers_lobby:
            return self._results
        waiting = session.room is None or (
            self.local_player.destination.solo and self.local_player.settling_in
        )
        in_lobby = session.phase in (Phase.LOBBY, Phase.RESULTS)
        return self._lobby if in_lobby and not waiting else self._countdown
