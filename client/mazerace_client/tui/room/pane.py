"""One phase's part of the room screen."""

from typing import cast

from textual.containers import Vertical

from mazerace_client.core.session import Session
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.screen import USUAL_LEAST_SIZE, GameScreen


class Pane(Vertical, can_focus=True):
    ABOUT = ""
    LEAST_SIZE = USUAL_LEAST_SIZE
    local_player: LocalPlayer

    @property
    def session(self) -> Session:
        return self.local_player.session

    @property
    def game_screen(self) -> GameScreen:
        return cast(GameScreen, self.screen)

    def about(self) -> str:
        return self.ABOUT

    def take_focus(self) -> None:
        self.screen.set_focus(self)

    def show(self, now: float) -> None:
        """Draw the session as it is. Called after every change, and on every frame."""
        raise NotImplementedError
