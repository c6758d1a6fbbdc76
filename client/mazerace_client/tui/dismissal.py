"""A screen that can safely be dismissed twice, or while another screen is above it."""

from typing import TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import Screen

T = TypeVar("T")


class DismissedOnce(Screen[T]):
    def dismiss(self, result: T | None = None) -> AwaitComplete:
        # Textual pops whichever screen is on top, so two quick keys would close the one beneath.
        if self not in self.app.screen_stack:
            return AwaitComplete()
        self.come_to_front()
        return super().dismiss(result)

    def come_to_front(self) -> None:
        """Close every screen above this one. Whoever awaits one of them gets None."""
        while self in self.app.screen_stack[:-1]:
            self.app.screen.dismiss()
