"""What every full screen has: a line of keys, help, a way back, and a least size."""

from collections.abc import Awaitable, Callable
from typing import ClassVar, Protocol, TypeVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.grid import MazeError
from mazerace_client.core.launcher import Destination, Launcher
from mazerace_client.core.trouble import Trouble
from mazerace_client.tui.dialogs import Dialog, Help, Tell
from mazerace_client.tui.dismissal import DismissedOnce
from mazerace_client.tui.palette import BOLD
from mazerace_client.tui.widgets.key_bar import KeyBar, keys_of
from mazerace_client.tui.widgets.text_box import TextBox

T = TypeVar("T")

USUAL_LEAST_SIZE = 40, 12


class Game(Protocol):
    """What screens ask of the app. It knows the room's screen, so that they needn't."""

    launcher: Launcher
    parting_line: str | None

    async def enter(self, destination: Destination) -> None: ...


class TooSmall(TextBox):
    pass


class GameScreen(DismissedOnce[Trouble | None]):
    """Dismissed with the Trouble that ended it, if any did."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "back", key_display="Esc"),
        Binding("question_mark,f1", "help", "help", key_display="?"),
    ]
    ABOUT = ""

    @property
    def game(self) -> Game:
        return cast(Game, self.app)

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

    def tell(self, sentence: str) -> None:
        """In passing if it fits on the line of keys, and otherwise in a window."""
        if len(sentence) < self.size.width and self.is_active:
            self.query_one(KeyBar).flash(sentence)
        else:
            self.app.push_screen(Tell(sentence))

    async def ask(self, dialog: Dialog[T]) -> T | None:
        """Call from within `attempt`."""
        return await self.app.push_screen_wait(dialog)

    def attempt(self, work: Callable[[], Awaitable[object]]) -> None:
        """Do something slow, in place of whatever was being attempted, and report its Trouble."""

        async def reporting() -> None:
            try:
                await work()
            except (Trouble, MazeError) as trouble:
                self.app.push_screen(Tell(str(trouble)))

        self.run_worker(reporting(), group="attempt", exclusive=True)

    async def go(self, way_in: Awaitable[Destination]) -> None:
        """Call from within `attempt`. Returns when the player is back from the room."""
        self.tell("One moment…")
        await self.game.enter(await way_in)
