"""The chat: what has been said, and the line being typed."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input

from mazerace.names import MAX_CHAT
from mazerace_client.core.session import Session
from mazerace_client.tui.palette import ACCENT, BOLD, FAINT
from mazerace_client.tui.widgets.text_box import TextBox

REACTIONS = ("👏", "😂", "😮", "👋")


class ChatLog(TextBox):
    def __init__(self) -> None:
        super().__init__(classes="chat")
        self._drawn: object = None

    def show_for(self, session: Session, *, is_hidden: bool) -> None:
        room, last = session.room, session.chat[-1] if session.chat else None
        is_on = bool(room and room.settings.chat)
        state = id(last), len(session.chat), self.size, is_on, is_hidden
        if state == self._drawn:
            return
        self._drawn = state
        if is_hidden:
            self.show(Text("Chat is hidden.", FAINT))
        elif not (is_on and last):
            self.show(Text("Press / to chat." if is_on else "Chat is off.", FAINT))
        else:
            wrapped: list[Text] = []
            for said in session.chat:
                name = said.name, ACCENT if said.id == session.you else BOLD
                line = Text.assemble(name, " ", said.text)
                wrapped += line.wrap(self.app.console, max(1, self.size.width))
            self.show(*wrapped[-max(1, self.size.height) :])


class ChatLine(Input):
    """What was typed stays in it when it is closed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", show=False)]

    class Closed(Message):
        pass

    def __init__(self) -> None:
        super().__init__(
            placeholder="Say something. Enter sends, Esc closes.",
            max_length=MAX_CHAT,
            select_on_focus=False,
        )

    def action_close(self) -> None:
        self.post_message(self.Closed())
