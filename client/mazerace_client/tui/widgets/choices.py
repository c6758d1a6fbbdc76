"""A list to pick from, in which a line may also hold a value to turn with left and right."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message

from mazerace.grid import Direction
from mazerace_client.tui.keys import keys_for
from mazerace_client.tui.palette import CHOSEN, FAINT, PLAIN, cell
from mazerace_client.tui.widgets.text_box import TextBox

_VALUE_WIDTH = 18


@dataclass(frozen=True)
class Choice:
    label: str
    pick: Callable[[], object] | None = None
    value: str | None = None
    turn: Callable[[int], object] | None = None
    about: str = ""


class Choices(TextBox, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(keys_for(Direction.UP), "move(-1)", show=False),
        Binding(keys_for(Direction.DOWN), "move(1)", "choose", key_display="↑↓"),
        Binding(keys_for(Direction.LEFT), "turn(-1)", show=False),
        Binding(keys_for(Direction.RIGHT), "turn(1)", "change", key_display="←→"),
        Binding("enter", "pick", "select", key_display="Enter"),
    ]

    class Moved(Message):
        pass

    def __init__(self, choices: Sequence[Choice] = ()) -> None:
        super().__init__()
        self.choices = list(choices)
        self._index = 0
        self._first = 0

    @property
    def current(self) -> Choice:
        return self.choices[self._index] if self.choices else Choice("")

    @property
    def shows_choice(self) -> bool:
        return self.has_focus

    def offer(self, choices: Sequence[Choice], index: int | None = None) -> None:
        """Without `index`, the same line stays chosen."""
        resized = len(choices) != len(self.choices)
        self.choices = list(choices)
        self._index = max(0, min(self._index if index is None else index, len(choices) - 1))
        self._draw()
        self.refresh_bindings()
        if resized:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.choices)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "move":
            return any(choice.pick or choice.turn for choice in self.choices)
        return (self.current.turn if action == "turn" else self.current.pick) is not None

    def action_move(self, by: int) -> None:
        self._index = (self._index + by) % len(self.choices)
        self.offer(self.choices)
        self.post_message(self.Moved())

    def action_turn(self, by: int) -> None:
        if self.current.turn:
            self.current.turn(by)

    def action_pick(self) -> None:
        if self.current.pick:
            self.current.pick()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)  # None on the frame.
        if at is not None and (index := self._first + at.y) < len(self.choices):
            self.action_move(index - self._index)
            from_right = self.size.width - at.x
            if self.current.turn and (from_right <= _VALUE_WIDTH + 1 or not self.current.pick):
                self.action_turn(-1 if from_right > _VALUE_WIDTH // 2 else 1)
            else:
                self.action_pick()

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        height = max(1, self.size.height)
        self._first = max(min(self._first, self._index), self._index - height + 1)
        self._first = min(self._first, max(0, len(self.choices) - height))
        shown = list(enumerate(self.choices))[self._first : self._first + height]
        self.show(*(self._line(choice, index == self._index) for index, choice in shown))

    def _line(self, choice: Choice, is_current: bool) -> Text:
        is_chosen = is_current and self.shows_choice and self.check_action("move", ())
        if choice.value is None:
            line = cell(f" {choice.label}", self.size.width)
        else:
            left, right = "‹›" if choice.turn else "  "
            arrows = PLAIN if is_chosen else FAINT
            # Whichever of the label and the value is long takes the space that the other leaves.
            usual, spare = _VALUE_WIDTH - 2, self.size.width - len(choice.label) - 4
            narrowest, widest = sorted((usual, len(choice.value)))
            width = max(narrowest, min(widest, spare))
            label = cell(f" {choice.label}", self.size.width - width - 3)
            value = cell(choice.value.center(width), width)
            line = Text.assemble(label, (left, arrows), value, (right, arrows), " ")
        line.style = CHOSEN if is_chosen else PLAIN
        return line
