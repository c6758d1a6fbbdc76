"""Choosing the theme, and whether things move."""

from rich.text import Text
from textual.app import ComposeResult

from mazerace.maze import Maze, walls_of
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui import palette
from mazerace_client.tui.dialogs import Dialog
from mazerace_client.tui.maze_look import MazeLook
from mazerace_client.tui.themes import THEMES, theme_named
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.widgets.tile_view import TileView

_SAMPLE = [
    "#####################",
    "#.....#.......#.....#",
    "#.###.#.#####.#.###.#",
    "#...#.......#.....#.#",
    "#####################",
]
_TRAIL = [(1, 2), (1, 3), (1, 4), (1, 5), (2, 5), (3, 5), (3, 6)]


class SettingsScreen(Dialog[None]):
    """Each change shows at once, and is saved."""

    def __init__(self, profile: Profile) -> None:
        super().__init__("Theme and motion")
        self._profile = profile
        self._sample, self._choices, self._about = TileView(), Choices(), TextBox()

    def body(self) -> ComposeResult:
        yield from (self._choices, self._about, self._sample)

    def on_mount(self) -> None:
        self._sample.styles.height = len(_SAMPLE) + 2
        self._show()

    def on_choices_moved(self) -> None:
        self._about.show(Text(f" {self._choices.current.about}", palette.FAINT))

    def _turn_theme(self, by: int) -> None:
        index = THEMES.index(theme_named(self._profile.theme))
        self._profile.theme = THEMES[(index + by) % len(THEMES)].name
        self._save()

    def _turn_motion(self, _by: int) -> None:
        self._profile.motion = not self._profile.motion
        self._save()

    def _save(self) -> None:
        self._profile.save()
        self._show()
        for screen in self.app.screen_stack:
            screen.refresh()

    def _show(self) -> None:
        theme, motion = theme_named(self._profile.theme), "on" if self._profile.motion else "off"
        about_motion = "Rings in the countdown, and flashes at the start and finish."
        self._choices.offer(
            [
                Choice("Theme", self.dismiss, theme.title, self._turn_theme, theme.about),
                Choice("Motion", self.dismiss, motion, self._turn_motion, about_motion),
            ]
        )
        self.on_choices_moved()
        maze = Maze(walls_of(_SAMPLE), (1, 1), (3, 19))
        look = MazeLook(maze, no_color=self.app.no_color, has_thin_walls=theme.has_thin_walls)
        self._sample.show(maze.walls.shape, look.at)
        racers = {(3, 7): palette.YOU, (1, 10): palette.rival(0), (3, 15): palette.rival(1)}
        self._sample.place(dict.fromkeys(_TRAIL, palette.TRAIL) | racers)
