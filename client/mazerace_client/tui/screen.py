"""What every full screen has: a line of keys, help, a way back, and a least size."""

from collections.abc import Awaitable, Callable
from typing import ClassVar, Protocol, TypeVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.grid import MazeError
from mazerace.names import checked_name
from mazerace.pieces import Terrain
from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import JoinPlan, Launcher
from mazerace_client.tui.dialogs import Ask, Dialog, Help, Tell
from mazerace_client.tui.dismissal import DismissedOnce
from mazerace_client.tui.maze_look import MazeLook, WallStyle
from mazerace_client.tui.palette import BOLD
from mazerace_client.tui.themes import theme_named
from mazerace_client.tui.widgets.choices import Choice
from mazerace_client.tui.widgets.key_bar import KeyBar, keys_of
from mazerace_client.tui.widgets.text_box import TextBox

T = TypeVar("T")

USUAL_LEAST_SIZE = 40, 12


class Game(Protocol):
    """What screens ask of the app. Importing the app itself would make a circle."""

    launcher: Launcher
    exit_message: str | None

    async def enter(self, plan: JoinPlan) -> None: ...


class TooSmall(TextBox):
    """The notice that covers a screen when the terminal is too small for it."""


class GameScreen(DismissedOnce[UserError | None]):
    """Dismissed with the UserError that ended it, if any did."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "back", key_display="Esc"),
        Binding("question_mark,f1", "help", "help", key_display="?"),
    ]
    ABOUT = ""

    @property
    def game(self) -> Game:
        return cast(Game, self.app)

    def look_of(self, maze: Terrain) -> MazeLook:
        """In the player's theme."""
        return MazeLook(maze, **self.wall_style)

    @property
    def wall_style(self) -> WallStyle:
        is_thin = theme_named(self.launcher.profile.theme).has_thin_walls
        return WallStyle(no_color=self.app.no_color, has_thin_walls=is_thin)

    @property
    def launcher(self) -> Launcher:
        return self.game.launcher

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield KeyBar()
        yield TooSmall(centred=True)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def about(self) -> str:
        return self.ABOUT

    def least_size(self) -> tuple[int, int]:
        return USUAL_LEAST_SIZE

    def on_resize(self) -> None:
        self.check_size()

    def check_size(self) -> None:
        (width, height), notice = self.least_size(), self.query_one(TooSmall)
        notice.display = self.app.size.width < width or self.app.size.height < height
        notice.show(Text("Too small", BOLD), Text(f"Needs {width}×{height}"))

    def action_help(self) -> None:
        self.app.push_screen(Help(self.about(), keys_of(self)))

    def action_back(self) -> None:
        self.dismiss()

    async def may_quit(self) -> bool:
        return True

    def may_suspend(self) -> bool:
        """If not, Ctrl+Z goes to the screen's own bindings."""
        return True

    def keep_unsaved_work(self) -> None:
        """Called when the game must end and nobody can be asked."""

    def tell(self, sentence: str) -> None:
        """Show a sentence briefly on the line of keys or, if it doesn't fit, in a dialog."""
        if len(sentence) < self.size.width and self.is_active:
            self.query_one(KeyBar).flash(sentence)
        else:
            self.app.push_screen(Tell(sentence))

    async def ask(self, dialog: Dialog[T]) -> T | None:
        """Call from within `attempt`."""
        return await self.app.push_screen_wait(dialog)

    async def ask_name(self, question: str = "Your name") -> str | None:
        """Ask for the player's name, and remember it. Call from within `attempt`."""
        profile = self.launcher.profile
        if name := await self.ask(Ask(question, profile.name, checked_name)):
            profile.choose_name(name)
        return name

    def choice(self, label: str, work: Callable[[], Awaitable[object]], about: str = "") -> Choice:
        """A line of a menu that attempts `work` when it is picked."""
        return Choice(label, lambda: self.attempt(work), about=about)

    def attempt(self, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work` in the background, cancelling any earlier attempt. A dialog shows errors."""

        async def reporting() -> None:
            try:
                await work()
            except (UserError, MazeError) as error:
                self.app.push_screen(Tell(str(error)))

        self.run_worker(reporting(), group="attempt", exclusive=True)

    async def enter_room(self, find_room: Awaitable[JoinPlan]) -> None:
        """Call from within `attempt`. Returns when the player is back from the room."""
        self.tell("One moment…")
        await self.game.enter(await find_room)
