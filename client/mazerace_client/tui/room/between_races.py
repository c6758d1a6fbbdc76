"""What the lobby, the results and the cup's table share: the chat, and getting ready."""

import math

from rich.text import Text

from mazerace.names import printable
from mazerace.wire.to_server import Begin, Ready
from mazerace_client.core.session import Session
from mazerace_client.tui.palette import BOLD, GOOD, WARNING
from mazerace_client.tui.room.chat import ChatLog
from mazerace_client.tui.room.own_identity import own_identity
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.room.turned_away import turned_away_line
from mazerace_client.tui.widgets.text_box import TextBox


class BetweenRacesPane(Pane):
    LEAST_SIZE = 58, 14

    def __init__(self) -> None:
        super().__init__()
        self._chat, self._status = ChatLog(), TextBox()
        self._drawn_from: object = None

    @property
    def can_be_ready(self) -> bool:
        """Or can start the race, which the same key does."""
        session = self.session
        is_seated = session.me is not None and not self.local_player.ended_by
        return is_seated and (session.is_host or not self._readiness_is_ignored)

    @property
    def _readiness_is_ignored(self) -> bool:
        return self.session.is_watching or self.session.waits_for_host

    def offers_on_enter(self, action: str) -> bool:
        """For a pane that binds the key to both "ready" and "start"."""
        return self.can_be_ready and self._readiness_is_ignored == (action == "start")

    def action_ready(self) -> None:
        """A host whose readiness would count for nothing begins the race instead."""
        if you := self.session.me:
            self.session.send(Begin() if self._readiness_is_ignored else Ready(not you.ready))

    def action_start(self) -> None:
        self.session.send(Begin())

    def needs_redraw(self, *inputs: object) -> bool:
        """Whether what the pane is drawn from has changed since the last call."""
        has_changed = inputs != self._drawn_from
        self._drawn_from = inputs
        return has_changed

    def show_status_and_chat(self, now: float, invitation: str) -> None:
        status = self._status_line(now, invitation)
        if (turned_away := turned_away_line(self.session)) and not self.local_player.ended_by:
            status = Text.assemble(" ", turned_away, " ", status)
        self._status.show(status)
        if not self.local_player.plan.solo:
            self._chat.show_for(self.session, is_hidden=self.local_player.hides_chat)

    def _status_line(self, now: float, invitation: str) -> Text:
        session = self.session
        only_watches = session.is_watching and not session.is_host
        if error := self.local_player.ended_by:
            return Text(f" {printable(str(error))}", WARNING)
        if not session.link.up:
            return Text(" Reconnecting…", WARNING)
        if session.starts_at is not None:
            left = max(0, math.ceil(session.starts_at - now))
            wait = (
                f"{next_race(session).capitalize()} begins when everyone is ready, or in {left} s."
            )
            if only_watches:
                return Text(f" {wait}")
            prompt = " Ready! " if session.me and session.me.ready else " Press Enter! "
            return Text.assemble((prompt, GOOD), wait)
        if only_watches:
            return Text(" You are watching. Key 9 offers a racer's seat.")
        if session.is_host and self._readiness_is_ignored:
            return Text(f" Press Enter to start {next_race(session)}.", BOLD)
        if session.waits_for_host:
            sentences = own_identity(session), Text(f"The host starts {next_race(session)}.")
            return Text.assemble(" ", Text(". ").join(filter(None, sentences)))
        return Text(f" {invitation}", BOLD)


def next_race(session: Session) -> str:
    assert session.room is not None
    if (cup := session.room.cup) is None:
        return "round 1" if session.room.settings.rounds > 1 else "the race"
    return f"round {cup.round + 1}" if cup.round < cup.rounds else "another cup"
