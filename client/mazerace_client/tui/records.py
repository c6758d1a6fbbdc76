"""History, personal bests and the boards, on this machine or on the last server."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from mazerace.wire.api import RaceEntry
from mazerace.words import counted, ordinal, seconds
from mazerace_client.core.network.api import Api
from mazerace_client.tui.challenge import open_challenge
from mazerace_client.tui.palette import CHOSEN, FAINT, PLAIN, cell
from mazerace_client.tui.progress_chart import progress_chart
from mazerace_client.tui.replay import ReplayScreen
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.banner import Banner
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.text_box import TextBox

_PAGE = 15
_TABS = {
    "History": "Your races will be listed here.",
    "Progress": "Finish a few races, and see how you are coming on.",
    "Bests": "Finish a race, and your best score in each mode will be here.",
    "Daily": "Nobody has finished today's maze yet.",
    "Ratings": "Ratings come from racing other people on a new maze.",
}
_RESULT_HEADING = f"{'time':>9} {'score':>5}  medal"
_RACE_HEADING = f"{'when':<18}{'race':<22}{'place':>10}{_RESULT_HEADING}"
_HEADINGS = {
    "History": _RACE_HEADING,
    "Bests": _RACE_HEADING,
    "Daily": f"{'':6}{'racer':<26}{_RESULT_HEADING}",
    "Ratings": f"{'':6}{'racer':<26}rating",
}


class RecordsScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "tab(-1)", show=False),
        Binding("right", "tab(1)", "list", key_display="←→"),
        Binding("pageup", "page(-1)", "back", key_display="PgUp"),
        Binding("pagedown", "page(1)", "more", key_display="PgDn"),
        Binding(
            "tab", "source", "server", key_display="Tab", tooltip="this machine or last server"
        ),
    ]
    ABOUT = (
        "Select a race to watch its replay; from there you can race its ghost. "
        "A run on today's board is a challenge, and shows no route until you ask."
    )

    def __init__(self) -> None:
        super().__init__()
        self._tab = 0
        self._offset = 0
        self._has_more = False
        self._server: str | None = None

    def body(self) -> ComposeResult:
        with Vertical(classes="column"):
            yield Banner("Records")
            yield TextBox(id="tabs", classes="spaced")
            with Vertical(classes="sheet"):
                yield TextBox(id="chart")
                with Vertical():
                    yield Choices()

    def on_mount(self) -> None:
        self.attempt(self._load)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "page":
            return self._has_more if parameters == (1,) else self._offset > 0
        return action != "source" or self.launcher.profile.server is not None

    def action_tab(self, by: int) -> None:
        self._tab, self._offset = (self._tab + by) % len(_TABS), 0
        self.attempt(self._load)

    def action_page(self, by: int) -> None:
        self._offset += by * _PAGE
        self.attempt(self._load)

    def action_source(self) -> None:
        self._server = None if self._server else self.launcher.profile.server
        self.action_tab(0)

    async def _load(self) -> None:
        tab, choices = list(_TABS)[self._tab], self.query_one(Choices)
        tabs = Text(" ").join(Text(f" {name} ", CHOSEN if name == tab else PLAIN) for name in _TABS)
        self.query_one(Banner).remark(f"on {self._server or 'this machine'}")
        self.query_one("#tabs", TextBox).show(Text.assemble(" ", tabs))
        self._has_more = False
        choices.offer([])
        chart = self.query_one("#chart", TextBox)
        chart.show()
        api = await self.launcher.api_of(self._server)
        if tab != "Progress":
            if lines := await self._lines(api, tab):
                chart.show(Text(f" {_HEADINGS[tab]}", FAINT))
            choices.offer(lines or [Choice(_TABS[tab])])
        elif (progress := await api.progress(self.launcher.player_on(self._server))).races:
            chart.show(*progress_chart(progress, chart.size.width))
        else:
            choices.offer([Choice(_TABS[tab])])

    async def _lines(self, api: Api, tab: str) -> list[Choice]:
        if tab == "Ratings":
            board = await api.ratings(self._offset, _PAGE)
            self._has_more = board.next is not None
            return [
                Choice(
                    f"{rank:>4}  {cell(it.name, 26)}{it.rating:>6}   {counted(it.races, 'race')}"
                )
                for rank, it in enumerate(board.items, self._offset + 1)
            ]
        you = f"players/{self.launcher.player_on(self._server)}"
        listing = {"History": f"{you}/races", "Bests": f"{you}/bests", "Daily": "boards/daily"}[tab]
        page = await api.races(listing, self._offset, _PAGE)
        self._has_more = page.next is not None
        # Today's maze may still be ahead of the player, so its board leads to no replay.
        open_entry = self._challenge if tab == "Daily" else partial(self._watch, api)
        return [
            self.choice(_describe(tab, rank, entry), partial(open_entry, entry))
            for rank, entry in enumerate(page.items, self._offset + 1)
        ]

    async def _challenge(self, entry: RaceEntry) -> None:
        await open_challenge(self, self._server, entry.race, entry.seat)
        await self._load()

    async def _watch(self, api: Api, entry: RaceEntry) -> None:
        await self.app.push_screen_wait(ReplayScreen(await api.replay(entry.race), entry.place))
        await self._load()


def _describe(tab: str, rank: int, entry: RaceEntry) -> str:
    time = seconds(entry.time_ms) if entry.time_ms else "–"
    result = f"{time:>9} {entry.score:>5}  {entry.medal or ''}"
    if tab == "Daily":
        return f"{rank:>4}  {cell(entry.name, 26)}{result}"
    place = f"{ordinal(entry.place)} of {entry.racers}" if entry.time_ms else "no finish"
    when = entry.finished_at.astimezone()
    kind = "daily practice" if entry.practice else entry.mode or entry.kind
    return f"{when:%Y-%m-%d %H:%M}  {cell(kind, 22)}{place:>10}{result}"
