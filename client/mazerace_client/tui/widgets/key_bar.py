"""The line of keys. Each can be clicked, and a passing message can take the line over."""

from typing import Any

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.screen import Screen
from textual.timer import Timer

from mazerace.names import printable
from mazerace_client.tui.palette import ACCENT, BOLD
from mazerace_client.tui.widgets.text_box import TextBox

_FLASH_SECONDS = 3


def keys_of(screen: Screen[Any]) -> list[Binding]:
    """The bindings in force that have a label, once each."""
    active = (entry.binding for entry in screen.active_bindings.values())
    labelled: dict[str, Binding] = {}
    for binding in active:
        if binding.key_display:
            labelled.setdefault(binding.action, binding)
    return list(labelled.values())


class KeyBar(TextBox):
    def __init__(self) -> None:
        super().__init__()
        self._flash: Timer | None = None
        self._key_until: list[tuple[int, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._show_keys())

    def on_resize(self) -> None:
        self._show_keys()

    def on_click(self, event: events.Click) -> None:
        key = next((key for right, key in self._key_until if event.x < right), None)
        if key and not self._flash:
            self.app.simulate_key(key)

    def flash(self, sentence: str) -> None:
        if self._flash:
            self._flash.stop()
        self._flash = self.set_timer(_FLASH_SECONDS, self._end_flash)
        self.show(Text.assemble(" ", (printable(sentence), BOLD)))

    def _end_flash(self) -> None:
        self._flash = None
        self._show_keys()

    def _show_keys(self) -> None:
        if self._flash:
            return
        keys = [key for key in keys_of(self.screen) if key.show]
        # The way out and help come last, and are the last to go: help lists what doesn't fit.
        keys.sort(key=lambda key: (key.action == "help", key.key == "escape"))
        while len(keys) > 1 and sum(_label(key).cell_len for key in keys) > self.size.width + 1:
            others = [key for key in keys if key.key != "escape" and key.action != "help"]
            keys.remove(others[-1] if others else keys[0])
        line, self._key_until = Text(), []
        for key in keys:
            line += _label(key)
            self._key_until.append((line.cell_len, key.key))
        line.rstrip()
        self.show(line)


def _label(key: Binding) -> Text:
    return Text.assemble(" ", (key.key_display or "", ACCENT), f" {key.description} ")
