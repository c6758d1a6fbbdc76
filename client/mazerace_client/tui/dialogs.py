"""Small windows that ask or tell one thing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from mazerace.names import BadName, printable
from mazerace_client.tui.dismissal import DismissedOnce
from mazerace_client.tui.palette import ACCENT, WARNING, cell
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.key_bar import KeyBar
from mazerace_client.tui.widgets.text_box import TextBox

T = TypeVar("T")


class Dialog(DismissedOnce[T | None], ModalScreen[T | None], Generic[T]):
    """Escape answers None."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "close", key_display="Esc")
    ]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading

    def compose(self) -> ComposeResult:
        with Vertical() as frame:
            frame.border_title = Content(printable(self._heading))
            yield from self.body()
            yield KeyBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError


class Tell(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "dismiss", show=False)]

    def __init__(self, sentence: str) -> None:
        super().__init__("Maze Race")
        self.sentence = printable(sentence)

    def body(self) -> ComposeResult:
        yield Static(self.sentence, markup=False)


class Pick(Dialog[T]):
    def __init__(self, question: str, answers: Sequence[tuple[str, T]]) -> None:
        super().__init__(question)
        self._answers = answers

    def body(self) -> ComposeResult:
        yield Choices([Choice(label, partial(self.dismiss, it)) for label, it in self._answers])


class Ask(Dialog[str]):
    """Asks for a line of text, until `check` raises no BadName."""

    def __init__(
        self, question: str, value: str = "", check: Callable[[str], str] = str.strip
    ) -> None:
        super().__init__(question)
        self._value = value
        self._check = check

    def body(self) -> ComposeResult:
        yield Input(printable(self._value))
        yield TextBox(Text("Press Enter when done."), id="verdict")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.dismiss(self._check(event.value))
        except BadName as error:
            self.query_one("#verdict", TextBox).show(Text(str(error), WARNING))


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,question_mark", "dismiss", show=False),
        Binding("up", "scroll(-1)", show=False),
        Binding("down", "scroll(1)", show=False),
    ]

    def __init__(self, about: str, keys: list[Binding]) -> None:
        super().__init__("Help")
        self._about = about
        self._keys = keys

    def body(self) -> ComposeResult:
        yield Static(self._about + "\n", markup=False)
        lines = [
            Text.assemble(cell(key.key_display or "", 8, ACCENT), key.tooltip or key.description)
            for key in self._keys
        ]
        box = TextBox(*lines)
        box.styles.height = len(lines)
        yield box

    def action_scroll(self, lines: int) -> None:
        self.query_one(Vertical).scroll_relative(y=lines, animate=False)
