"""What the lobby, the results and the cup's table share: the chat, and getting ready."""

import math

from rich.text import Text

from mazerace.names import printable
from mazerace.wire.to_server import Begin, Ready
from mazerace_client.tui.palette import BOLD, GOOD, WARNING
from mazerace_client.tui.room.chat import ChatLog
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.widgets.text_box import TextBox


class BetweenRacesPane(Pane):
    LEAST_SIZE = 58, 14

    def __init__(self) -> None:
        super().__init__()
        self._chat, self._status = ChatLog(), TextBox()
        self._drawn_from: object = None

    @property
    def can_be_ready(self) -> bool:
        session = self.session
        is_seated = session.me is not None and not self.local_player.ended_by
        return is_seated and (session.is_host or not session.is_watching)

    def action_ready(self) -> None:
        """A host who is only watching begins the race instead."""
        session = self.session
        if you := session.me:
            session.send(Begin() if you.watching and session.is_host else Ready(not you.ready))

    def needs_redraw(self, *inputs: object) -> bool:
        """Whether what the pane is drawn from has changed since the last call."""
        has_changed = inputs != self._drawn_from
        self._drawn_from = inputs
        return has_changed

    def show_status_and_chat(self, now: float, invitation: str) -> None:
        self._status.show(self._status_line(now, invitation))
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
            cup = session.room.cup if session.room else None
            what = f"Round {cup.round + 1}" if cup and cup.round < cup.rounds else "The race"
            wait = f"{what} begins when everyone is ready, or in {left} s."
            if only_watches:
                return Text(f" {wait}")
            prompt = " Ready! " if session.me and session.me.ready else " Press Enter! "
            return Text.assemble((prompt, GOOD), wait)
        if only_watches:
            return Text(" You are watching. Key 9 offers a racer's seat.")
        return Text(f" {invitation}", BOLD)
