"""The first screen."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen

from mazerace.bots.levels import USUAL_BOTS, line_up
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import FOR_A_CLASS, MODES, USUAL
from mazerace_client.core.campaign import is_begun
from mazerace_client.core.errors import UserError
from mazerace_client.tui import palette
from mazerace_client.tui.campaign.map_lines import stage_picture
from mazerace_client.tui.daily import DailyScreen
from mazerace_client.tui.join import JoinScreen
from mazerace_client.tui.large_letters import large_letters
from mazerace_client.tui.medal_looks import solid
from mazerace_client.tui.menu_cards import PlayerSummary
from mazerace_client.tui.mode_pictures import WIDTH, picture_of
from mazerace_client.tui.records import RecordsScreen
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.settings_screen import SettingsScreen
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.panel import Draw, Panel
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.workshop.draft_files import offer_kept_edits
from mazerace_client.tui.workshop.screen import WorkshopScreen

_GALLERY_GAP = 2
_CAMPAIGN = "Campaign"


class MenuScreen(GameScreen):
    CSS_PATH = "menu.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "quit", key_display="Esc")]
    ABOUT = (
        "Be first through the maze. One press of an arrow key runs to the next junction, and "
        "Space shows a stretch of the way, for a price.\n\n"
        "To race friends, one of you hosts and the others join by the invite, in a terminal or "
        "a browser."
    )

    def __init__(self) -> None:
        super().__init__()
        last_mode = self.launcher.profile.last_mode
        self._mode = next((it for it in MODES.values() if it.name == last_mode), MODES["classic"])
        self._summary: PlayerSummary | None = None
        self._picture, self._gallery = Panel("mode", centred=True), Panel("gallery", centred=True)
        self._today, self._goal, self._bests = Panel("today"), Panel("goal"), Panel("bests")

    def body(self) -> ComposeResult:
        with Vertical(id="front"):
            yield TextBox(centred=True, id="logo")
            with Horizontal(id="middle"):
                with Vertical(id="options"):
                    yield Choices()
                    yield from (self._today, self._goal, self._bests)
                yield self._picture
            yield TextBox(centred=True, id="about")
            yield self._gallery

    def on_mount(self) -> None:
        self.attempt(self._offer_kept_edits)

    async def _offer_kept_edits(self) -> None:
        if kept := await offer_kept_edits(self):
            self.app.push_screen(WorkshopScreen(kept=kept))

    def on_screen_resume(self) -> None:
        self._offer()
        # Not an `attempt`, which the player's next choice would cancel.
        self.run_worker(self._load_summary())

    async def _load_summary(self) -> None:
        with contextlib.suppress(UserError):  # The menu is of use without any records.
            self._summary = await PlayerSummary.on_this_machine(self.launcher)
        self._draw()

    def _draw(self) -> None:
        mode, summary = self._mode, self._summary
        best = summary.bests.get(mode.title) if summary else None
        title = f"{mode.title}: your best is {best.score}" if best else mode.title
        self.query_one("#logo", TextBox).show(*_logo())
        is_on_campaign = self.query_one(Choices).current.label == _CAMPAIGN
        place = summary.next_stage if summary else None
        if is_on_campaign and place:
            self._picture.draw(place.name, partial(stage_picture, place, self.wall_style))
        else:
            self._picture.draw(title, partial(picture_of(mode.name).lines, **self.wall_style))
        self._gallery.draw("Modes", self._gallery_lines)
        self._bests.draw("Your best scores", summary.bests_card if summary else _no_lines)
        self._today.draw("Today's maze", summary.today_card if summary else _no_lines)
        goal: Draw = _no_lines
        if summary:
            goal = summary.campaign_card if is_on_campaign else partial(summary.goal_card, mode)
        self._goal.draw("Next goal", goal)

    def _gallery_lines(self, width: int, height: int) -> list[Text]:
        """As many modes as fit, the chosen one among them, each with its medal."""
        modes, count = list(MODES.values()), (width + _GALLERY_GAP) // (WIDTH + _GALLERY_GAP)
        first = max(0, min(modes.index(self._mode) - count // 2, len(modes) - count))
        columns = []
        for mode in modes[first : first + count]:
            name = Text.assemble((f" {mode.title} ", palette.CHOSEN if mode is self._mode else ""))
            if medal := self._summary and self._summary.medal_in(mode):
                name.append(f" {medal[0].upper()} ", solid(medal))
            name.align("center", WIDTH)
            picture = picture_of(mode.name).lines(WIDTH, height - 1, no_color=self.app.no_color)
            columns.append([*picture, name])
        return [Text(" " * _GALLERY_GAP).join(parts) for parts in zip(*columns, strict=True)]

    def on_choices_moved(self) -> None:
        about = Text(self.query_one(Choices).current.about, palette.FAINT)
        self.query_one("#about", TextBox).show(about)
        self._draw()

    def _offer(self) -> None:
        def opening(label: str, screen: Callable[[], Screen[Any]], about: str) -> Choice:
            return Choice(label, lambda: self.app.push_screen(screen()), about=about)

        mode, name = self._mode, self.launcher.profile.name
        race_bots = partial(self.attempt, self._race_bots)
        choices = [
            self.choice(
                _CAMPAIGN, self._campaign, "Short stages, three medals each, and your ghost."
            ),
            Choice("Race bots", race_bots, mode.title, self._turn_mode, mode.about),
            opening("Daily maze", DailyScreen, "The same for everybody. Keep your streak."),
            self.choice("Host a race", self._host, "Invite friends on your network."),
            self.choice(
                "Host a class or an event", self._host_class, "Up to 500, and a projector."
            ),
            opening("Join a race", JoinScreen, "By invite, or in a server's public rooms."),
            opening("Workshop", WorkshopScreen, "Draw, solve and race a maze of your own."),
            opening("Records", RecordsScreen, "Your races, bests and replays, and the boards."),
            opening(
                "Settings", partial(SettingsScreen, self.launcher.profile), "Theme and motion."
            ),
            self.choice(f"Name: {name}", self._rename, "What the others see."),
            Choice("Quit", self.action_back),
        ]
        self.query_one(Choices).offer(choices)
        self.on_choices_moved()

    def _turn_mode(self, by: int) -> None:
        modes = list(MODES.values())
        self._mode = modes[(modes.index(self._mode) + by) % len(modes)]
        self._offer()

    async def _campaign(self) -> None:
        """A newcomer goes straight to the first stage, and meets the map after it."""
        from mazerace_client.tui.campaign.map_screen import CampaignScreen

        campaign, first_room = await self.launcher.campaign_on(None), None
        if campaign.suggested and not is_begun(campaign):
            first_room = await self.launcher.stage(None, campaign.suggested)
        self.app.push_screen(CampaignScreen(None, first_room))

    async def _race_bots(self) -> None:
        settings = self._remembered_mode()
        await self.enter_room(self.launcher.solo(settings, bots=line_up(USUAL_BOTS)))

    async def _host(self) -> None:
        await self.enter_room(self.launcher.host(self._remembered_mode()))

    async def _host_class(self) -> None:
        settings = self._remembered_mode().but(**FOR_A_CLASS)
        await self.enter_room(self.launcher.host(settings, watch=True))

    def _remembered_mode(self) -> FlatSettings:
        profile = self.launcher.profile
        profile.last_mode = self._mode.name
        profile.save()
        return self._mode.applied_to(USUAL)

    async def _rename(self) -> None:
        if await self.ask_name():
            self._offer()


def _no_lines(_width: int, _height: int) -> list[Text]:
    return []


def _logo() -> list[Text]:
    maze, race = Style(color=palette.ACCENT.color), Style(color=palette.TRAIL_COLOUR)
    tiles = [palette.TRAIL] * 5 + [palette.rival(0)] + [palette.TRAIL] * 4 + [palette.YOU]
    tiles += [palette.PATH] * 6 + [palette.GOAL]
    words = zip(large_letters("Maze"), large_letters("Race"), strict=True)
    letters = [Text.assemble((left, maze), "    ", (right, race)) for left, right in words]
    return [*letters, Text.assemble(*map(palette.swatch, tiles))]
