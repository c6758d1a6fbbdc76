"""The lobby: the invite, who is here, and the settings."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from mazerace.settings.modes import describe, mode_of
from mazerace.wire.to_client import Player, RoomState
from mazerace.words import counted
from mazerace_client.tui import palette
from mazerace_client.tui.daily_notice import daily_notice
from mazerace_client.tui.mode_pictures import picture_of
from mazerace_client.tui.palette import ACCENT, BOLD, FAINT, GOOD, WARNING
from mazerace_client.tui.room.between_races import BetweenRacesPane
from mazerace_client.tui.room.invites import best_invite, invite_lines, shared_invites
from mazerace_client.tui.room.lobby_settings import LobbySettings
from mazerace_client.tui.room.own_identity import own_identity
from mazerace_client.tui.room.player_rows import is_projector
from mazerace_client.tui.room.qr import QrScreen
from mazerace_client.tui.team_looks import team_mark
from mazerace_client.tui.widgets.panel import Panel
from mazerace_client.tui.widgets.text_box import TextBox

_CHAT_AND_MARGINS = 9


class LobbyPane(BetweenRacesPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ready", "ready", key_display="Enter", tooltip="ready, or not after all"),
        Binding("enter", "start", "start", key_display="Enter"),
        Binding("1", "copy", "copy", key_display="1", show=False, tooltip="copy the invite"),
        Binding("2", "qr", "QR", key_display="2", tooltip="show the invite as a QR code"),
        Binding(
            "3", "begin", "start now", key_display="3", show=False, tooltip="start without waiting"
        ),
        Binding("tab", "screen.flip", "results", key_display="Tab"),
    ]
    ABOUT = (
        "Friends join with `mazerace join INVITE`, or by opening the invite in a browser. To "
        "select it with the mouse, hold Shift (on a Mac, Fn or Option).\n\n"
        "The host changes the settings, which are also where to find bots and cups. While the "
        "room's owner is away, a stand-in is host, and can't manage players or the room itself."
    )

    def __init__(self) -> None:
        super().__init__()
        self._invite, self._players = TextBox(id="invite"), TextBox(id="players")
        self._settings, self._picture = LobbySettings(), Panel("mode", centred=True)
        self._pictured: object = None
        self._chat.border_title, self._settings.border_title = "Chat", "Settings"
        for part in (self._players, self._chat, self._settings):
            part.add_class("framed")

    def compose(self) -> ComposeResult:
        yield self._invite
        with Horizontal(classes="page"):
            with Vertical(id="company"):
                yield from (self._players, self._chat)
            with Vertical(id="coming"):
                yield from (self._settings, self._picture)
        yield self._status

    def take_focus(self) -> None:
        self.screen.set_focus(self._settings)

    def show(self, now: float) -> None:
        session, room = self.session, self.session.room
        assert room is not None
        self.show_status_and_chat(now, "Press Enter when you are ready.")
        self._chat.display = not self.local_player.plan.solo
        sizes, look = (self.size, self._players.size.width), self.game_screen.wall_style
        if self.needs_redraw(room, sizes, session.ping_ms, session.daily, session.crowd):
            self._invite.show(*self._invite_lines(room))
            self._players.show(*self._player_lines(room))
            self._settings.show_for(self.session, room.settings)
        # The room changes with every ping and ready, which is too often to draw a maze again.
        if self._pictured != (wanted := (room.settings, look)):
            self._pictured, mode = wanted, mode_of(room.settings)
            self._picture.display = mode is not None
            if mode:
                self._picture.draw(mode.title, partial(picture_of(mode.name).lines, **look))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "begin":
                room = self.session.room
                return room is not None and self.session.is_host and len(room.players) > 1
            case "ready" | "start":
                return self.offers_on_enter(action)
            case "qr" if not shared_invites(self.local_player):
                return False
        return not self.local_player.plan.solo

    def action_begin(self) -> None:
        self.action_start()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(str(best_invite(self.local_player)))
        self.local_player.tell(
            "Copied, if your terminal allows it. If not, Shift and drag selects."
        )

    def action_qr(self) -> None:
        self.app.push_screen(QrScreen(str(best_invite(self.local_player))))

    def _invite_lines(self, room: RoomState) -> list[Text]:
        plan = self.local_player.plan
        lines = [Text(), Text.assemble((" Maze Race", ACCENT), "   room ", (room.code, BOLD))]
        lines[-1].append(f"   {describe(room.settings)}")
        if daily := self.session.daily:
            lines.append(Text.assemble(" ", daily_notice(daily)))
        if identity := own_identity(self.session):
            lines.append(Text.assemble(" ", identity))
        if plan.solo:
            return lines
        lines += [Text(), *invite_lines(self.local_player, with_projector=False)]
        if plan.on_network:
            reach = "Listening on your local network. It opens in a browser too."
            lines.append(Text(f"         {reach}", FAINT))
        return lines

    def _player_lines(self, room: RoomState) -> list[Text]:
        racers = [player for player in room.players if not player.watching]
        watchers = [it.name for it in room.players if it.watching and not is_projector(it)]
        count = self.session.crowd.racers if room.is_excerpt and self.session.crowd else len(racers)
        self._players.border_title = f"Racers {count}/{room.settings.max_racers}"
        used = len(self._invite.lines) + _CHAT_AND_MARGINS + (1 if watchers else 0)
        space = max(2, self.size.height - used)
        if len(racers) > space:
            # Those who are keeping the room waiting matter most.
            racers.sort(key=lambda player: (player.id != self.session.you, player.ready))
            racers = racers[: space - 1]
        lines = [self._player_line(player, room) for player in racers]
        if count > len(racers):
            lines.append(Text(f"and {count - len(racers)} more", FAINT))
        if watchers:
            lines.append(Text.assemble(("Watching: ", FAINT), ", ".join(watchers)))
        return lines

    def _player_line(self, player: Player, room: RoomState) -> Text:
        session = self.session
        ping_ms = session.ping_ms if player.id == session.you else player.ping_ms
        possible_notes = {
            "bot": player.bot,
            "owner": player.owner,
            "stand-in host": player.id == room.host and not player.owner,
            "muted": player.muted,
            counted(player.wins, "win"): player.wins,
            f"{ping_ms} ms": ping_ms is not None and not player.bot,
        }
        notes = [note for note, applies in possible_notes.items() if applies]
        state = ("ready", GOOD) if player.ready and not session.waits_for_host else ("     ", FAINT)
        about = Text.assemble(team_mark(player.team), player.name, (f"  {', '.join(notes)}", FAINT))
        about = palette.fitted(about, self._players.size.width - 9)
        token = palette.swatch(palette.token_of(player, session.you))
        if not player.connected:
            state = "away", WARNING
        return Text.assemble(token, " ", about, " ", state)
