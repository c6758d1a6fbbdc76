"""The room screen: it keeps the player in the room, and shows the pane for the room's phase."""

from functools import cached_property
from time import monotonic
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from mazerace.wire.to_client import Chat, Phase, RoomState, Start, ToClient
from mazerace.wire.to_server import Amend, Say
from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import JoinPlan
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.dialogs import Pick, Tell
from mazerace_client.tui.keys import in_every_layout
from mazerace_client.tui.room.chat import REACTIONS, ChatLine
from mazerace_client.tui.room.countdown import CountdownPane
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.room.race import RacePane
from mazerace_client.tui.room.turned_away import seats_wanted
from mazerace_client.tui.screen import GameScreen

if TYPE_CHECKING:
    from mazerace_client.tui.room.results import ResultsPane

_FRAME = 1 / 30


class _PanesBetweenRaces(NamedTuple):
    lobby: Pane
    results: Pane
    cup: Pane


class RoomScreen(GameScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "leave", key_display="Esc"),
        # With priority, the line has the focus before the next key of a quick typist arrives.
        Binding("slash", "chat", "chat", key_display="/", priority=True),
        Binding("plus,equals_sign", "add_seats", "add seats", key_display="+"),
        # In a race, 4 steers.
        Binding(
            "0,4", "console", "console", key_display="0", tooltip="run the room and its players"
        ),
        *(
            Binding(str(key), f"react('{sign}')", f"say {sign}", key_display=str(key), show=False)
            for key, sign in enumerate(REACTIONS, 5)
        ),
        Binding(
            "9", "more", "more", key_display="9", tooltip="watch or race, name, chat, CSV, the room"
        ),
        # With priority, so that nothing that is showing can delay or swallow it.
        Binding(in_every_layout("r"), "retry", "retry", key_display="r", priority=True),
        Binding("ctrl+z", "refuse_to_suspend", show=False),
    ]
    local_player: LocalPlayer

    def __init__(self, plan: JoinPlan) -> None:
        super().__init__()
        self._countdown, self._race, self._line = CountdownPane(), RacePane(), ChatLine()
        self._panes: list[Pane] = [self._countdown, self._race]
        self._shown: Pane | None = None
        self._wants_console: bool | None = None
        """None until we know what kind of room this is."""
        self._phase: Phase | None = None
        # Not left until mounting: Textual may ask which keys apply before then.
        self._make_player(plan)

    def body(self) -> ComposeResult:
        yield from (self._countdown, self._race, self._line)

    def about(self) -> str:
        return self._shown.about() if self._shown else ""

    def least_size(self) -> tuple[int, int]:
        return (self._shown or Pane).LEAST_SIZE

    async def may_quit(self) -> bool:
        warning = self._harm_of_leaving()
        return warning is None or await self._confirm(warning)

    def may_suspend(self) -> bool:
        return not self._has_guests()

    def action_refuse_to_suspend(self) -> None:
        self.tell("You are the server: Ctrl+Z would freeze the room.")

    def on_mount(self) -> None:
        self._connect()
        self.set_interval(_FRAME, self._show)

    def on_results_pane_race_ghost(self, message: "ResultsPane.RaceGhost") -> None:
        async def switch() -> None:
            ghost, replay = await self.launcher.best_run(message.maze)
            self._make_player(await self.launcher.against(ghost, replay.settings))
            self._connect()

        self.attempt(switch)

    def on_race_pane_finish_skipped(self, message: RacePane.FinishSkipped) -> None:
        self._show()
        # From the app: a key sent by this screen would stop here, short of the bindings.
        self.app.call_later(self.app.simulate_key, message.key)

    def on_results_pane_shareable(self, message: "ResultsPane.Shareable") -> None:
        self.game.exit_message = message.line

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.local_player.session
        room, is_between = session.room, session.phase in (Phase.LOBBY, Phase.RESULTS)
        is_between = is_between and not self.local_player.ended_by
        match action:
            case "retry":
                return self.local_player.plan.campaign is not None and room is not None
            case "more" if self.local_player.plan.campaign:
                return False
            case "flip":
                return session.results is not None
            case "chat" if self._line.display or self._shows_console:
                return False
            case "chat" | "react":
                can_chat = room is not None and room.settings.chat
                return is_between and can_chat and not self.local_player.plan.solo
            case "console":
                return self._has_console
            case "add_seats":
                return seats_wanted(session) is not None
        return action != "more" or is_between

    def action_flip(self) -> None:
        """Between races, go round the cup's table, the results and the lobby."""
        self._pane_switches += 1
        self._show()

    def action_retry(self) -> None:
        self.local_player.retry()

    def action_chat(self) -> None:
        self._line.display = True
        self.set_focus(self._line)

    def action_react(self, sign: str) -> None:
        self.local_player.session.send(Say(sign))

    def action_more(self) -> None:
        from mazerace_client.tui.room.room_menu import RoomMenu

        self.attempt(RoomMenu(self, self.local_player).open)

    def action_console(self) -> None:
        self._wants_console = not self._wants_console
        self._show()

    def action_add_seats(self) -> None:
        session = self.local_player.session
        session.send(Amend({"max_racers": seats_wanted(session)}))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        # The text is cleared only when the server echoes it, so a refused line can be resent.
        if event.value.strip():
            self.local_player.session.send(Say(event.value))
        self.on_chat_line_closed()

    def on_chat_line_closed(self) -> None:
        self._line.display = False
        if self._shown:
            self._shown.take_focus()

    def action_back(self) -> None:
        """Where the host starts the races, the console is the owner's main screen."""
        if self._shows_console and not self.local_player.session.waits_for_host:
            self.action_console()
        else:
            self.attempt(self._leave)

    @property
    def _has_console(self) -> bool:
        player = self.local_player
        return player.session.is_owner and not (player.ended_by or player.plan.solo)

    @property
    def _shows_console(self) -> bool:
        return bool(self._wants_console) and self._has_console

    async def _leave(self) -> None:
        race = self.local_player.session.race
        if (
            race
            and race.running
            and not (self._harm_of_leaving() or self.local_player.plan.campaign)
        ):
            may_leave = await self._confirm("Leave the race?")
        else:
            may_leave = await self.may_quit()
        if may_leave:
            self.dismiss(self.local_player.ended_by)

    async def _confirm(self, question: str) -> bool:
        answers = [("Leave", True), ("Stay", False)]
        if self._harm_of_leaving():
            answers.reverse()  # So that a stray Enter doesn't spoil the others' game.
        return bool(await self.ask(Pick(question, answers)))

    def _harm_of_leaving(self) -> str | None:
        session = self.local_player.session
        if self._has_guests():
            what = "cup" if session.is_in_mid_cup else "room"
            return f"You are the server: leaving ends the {what} for everyone"
        return None

    def _has_guests(self) -> bool:
        """Whether others rely on a server that runs in this process."""
        return bool(self.local_player.plan.shared_as) and self._has_company()

    def _has_company(self) -> bool:
        session = self.local_player.session
        if self.local_player.ended_by or session.room is None:
            return False
        return any(p.connected and not p.bot and p.id != session.you for p in session.room.players)

    def _make_player(self, plan: JoinPlan) -> None:
        launcher, self._pane_switches = self.launcher, 0
        self.local_player = LocalPlayer(
            plan, launcher.profile.name, self.tell, one_step=launcher.one_step
        )
        self.local_player.session.listeners.append(self._changed)
        for pane in self._panes:
            pane.local_player = self.local_player

    def _connect(self) -> None:
        self._show()
        self.run_worker(self._run_player(self.local_player), group="player", exclusive=True)

    async def _run_player(self, local_player: LocalPlayer) -> None:
        if self.launcher.profile.needs_name and local_player.plan.is_seen_by_others:
            name = await self.ask_name("What should others call you?")
            if name is None:
                await local_player.close()
                self.dismiss()
                return
            local_player.session.link.use_name(name)
        for warning in local_player.warnings:
            await self.ask(Tell(warning))
        try:
            await local_player.run()
        except UserError as error:
            if local_player.session.results is None:
                self.dismiss(error)
                return
            # This may be the only place where the results and the cup's table can still be read.
            local_player.ended_by, self._pane_switches = error, 0
            self.on_chat_line_closed()
            self._show()
            self.refresh_bindings()

    def _changed(self, message: ToClient | None) -> None:
        session = self.local_player.session
        before, self._phase = self._phase, session.phase
        if self._wants_console is None and session.room:
            self._wants_console = session.is_owner and session.waits_for_host
        is_under_way = self._phase in (Phase.COUNTDOWN, Phase.RACING)
        if is_under_way and self._phase is not before and not session.is_watching:
            self._wants_console = False
        if self._phase is Phase.COUNTDOWN and before is Phase.RESULTS:
            self._pane_switches = 0
            self.come_to_front()
        ours = session.you, self._line.value.split()
        if isinstance(message, Chat) and (message.id, message.text.split()) == ours:
            self._line.clear()
        if isinstance(message, RoomState):
            self.refresh_bindings()
        if isinstance(message, Start) and not message.elapsed_ms:
            self.come_to_front()
        self._show()

    def _show(self) -> None:
        if not self.is_attached or not self.is_running:
            return
        pane = self._pane_wanted()
        if not pane.is_mounted:
            return
        if pane is not self._shown:
            self._shown = pane
            for other in self._panes:
                other.display = other is pane
            if pane is self._race:
                self._line.display = False
            if not self._line.display:
                pane.take_focus()
            self.check_size()
        pane.show(monotonic())

    @cached_property
    def _between(self) -> _PanesBetweenRaces:
        """Imported and mounted when they are first wanted, so that a solo race begins sooner."""
        from mazerace_client.tui.room.cup import CupPane
        from mazerace_client.tui.room.lobby import LobbyPane
        from mazerace_client.tui.room.results import ResultsPane
        from mazerace_client.tui.room.stage_results import StageResultsPane

        results = StageResultsPane() if self.local_player.plan.campaign else ResultsPane()
        panes = _PanesBetweenRaces(LobbyPane(), results, CupPane())
        for pane in panes:
            self._add(pane)
        return panes

    @cached_property
    def _console_pane(self) -> Pane:
        from mazerace_client.tui.room.console import ConsolePane

        return self._add(ConsolePane())

    @cached_property
    def _progress_board(self) -> Pane:
        from mazerace_client.tui.room.progress_board import ProgressBoard

        return self._add(ProgressBoard())

    def _add(self, pane: Pane) -> Pane:
        pane.local_player, pane.display = self.local_player, False
        self._panes.append(pane)
        self.mount(pane)
        return pane

    def _pane_wanted(self) -> Pane:
        session = self.local_player.session
        if self._shows_console:
            return self._console_pane
        if session.phase is Phase.RACING and session.race:
            sees_no_racer = session.is_watching and session.race.start.rivals_hidden
            return self._progress_board if sees_no_racer else self._race
        if session.phase is Phase.RESULTS:
            # Asked for even during the finish, so that they are mounted by its end.
            lobby, results, cup = self._between
            if self._race.is_showing_finish(monotonic()):
                return self._race
            if session.results:
                panes = [results] if self.local_player.ended_by else [results, lobby]
                if session.results.cup and session.room and session.room.cup:
                    panes.insert(0, cup)
                return panes[self._pane_switches % len(panes)]
        is_starting_solo = self.local_player.plan.solo and self.local_player.is_setting_up
        in_lobby = session.phase in (Phase.LOBBY, Phase.RESULTS)
        return self._between.lobby if in_lobby and not is_starting_solo else self._countdown
