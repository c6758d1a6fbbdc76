"""What the countdown and the race share: a maze as large as fits, with a panel beside it."""

from functools import cached_property

from textual.binding import Binding
from textual.containers import Horizontal

from mazerace_client.core.launcher import Launcher
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui.keys import in_every_layout
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.room.race_layout import RaceLayout, layout_for
from mazerace_client.tui.room.race_panel import RacePanel
from mazerace_client.tui.settings_screen import SettingsScreen
from mazerace_client.tui.widgets.tile_view import TileView

SETTINGS_KEY = Binding(
    in_every_layout("t"), "settings", "theme", key_display="t", tooltip="theme and motion"
)


class MazePane(Pane):
    arrangement: RaceLayout
    maze_top = 0
    """How many lines are empty above the maze."""

    def __init__(self, view: TileView) -> None:
        super().__init__()
        self._view, self.panel = view, RacePanel()
        self._fitted_for: object = None

    @cached_property
    def launcher(self) -> Launcher:
        return self.game_screen.launcher

    @property
    def profile(self) -> Profile:
        return self.launcher.profile

    def maze_and_panel(self) -> Horizontal:
        return Horizontal(self._view, self.panel, classes="fill")

    def fit(self, shape: tuple[int, ...]) -> bool:
        """Arranges the pane for a maze of this shape. Returns whether that changed anything."""
        # The terminal's size, since a pane has none until it has been shown once.
        if self._fitted_for == (wanted := (shape, self.app.size)):
            return False
        self._fitted_for = wanted
        self.arrangement = layout = layout_for(shape, self.app.size)
        self.maze_top = max(0, (layout.side.height // layout.scale - shape[0]) // 2) * layout.scale
        self._view.set_scale(layout.scale)
        self.panel.fit(layout)
        return True

    def action_settings(self) -> None:
        self.app.push_screen(SettingsScreen(self.profile))
