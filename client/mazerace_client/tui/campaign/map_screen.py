"""The campaign's map: the chapters, the player's medals, and the chosen stage."""

import asyncio
import contextlib
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from mazerace.grid import Direction
from mazerace.invites import is_loopback
from mazerace.settings.modes import USUAL
from mazerace.wire.api import CampaignMap, StageBoard
from mazerace.words import counted, seconds
from mazerace_client.core.campaign import MapPlace, places_on
from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import JoinPlan
from mazerace_client.tui.campaign import map_lines
from mazerace_client.tui.campaign.board import BOARD_PAGE, BoardScreen, board_lines, board_title
from mazerace_client.tui.campaign.medal_times import ABOUT_MEDALS
from mazerace_client.tui.dialogs import Pick
from mazerace_client.tui.keys import direction_of
from mazerace_client.tui.palette import ACCENT, BOLD, FAINT
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.sharing import SHARE_KEY, share
from mazerace_client.tui.widgets.panel import Panel
from mazerace_client.tui.widgets.text_box import TextBox

# In seconds. Stages that a held key only passes over are not worth a request each.
_REST_BEFORE_BOARD = 0.1


class CampaignScreen(GameScreen):
    CSS_PATH = "map.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "race", "race", key_display="Enter"),
        Binding("up", "move", "choose", key_display="←↑↓→"),
        Binding("1", "board", "board", key_display="1", tooltip="the whole board, and its ghosts"),
        Binding("2", "host", "host", key_display="2", tooltip="the stage or chapter, for friends"),
        SHARE_KEY,
        Binding(
            "tab", "source", "server", key_display="Tab", tooltip="this machine or last server"
        ),
    ]
    ABOUT = f"{ABOUT_MEDALS}\n\nOn a stage, r retries at any moment, and your best run is a ghost."

    def __init__(self, server: str | None = None, first_room: JoinPlan | None = None) -> None:
        """With `first_room`, the player races there before they see the map."""
        super().__init__()
        self._server, self._first_room = server, first_room
        self._campaign: CampaignMap | None = None
        self._place: MapPlace | None = None
        self._heading = TextBox(id="heading")
        self._chapters, self._board = Panel("chapters"), Panel("board")
        self._picture, self._facts = Panel("picture", centred=True), Panel("facts")

    def body(self) -> ComposeResult:
        yield self._heading
        with Horizontal(classes="page"):
            with Vertical(id="left"):
                yield from (self._chapters, self._board)
            with Vertical(classes="fill"):
                yield from (self._picture, self._facts)

    def least_size(self) -> tuple[int, int]:
        return 64, 16

    def on_mount(self) -> None:
        self.attempt(partial(self._race_in, self._first_room) if self._first_room else self._load)

    def on_key(self, event: events.Key) -> None:
        direction = direction_of(event, number_pad=False)
        if not (direction and self._campaign and (here := self._place)):
            return
        event.stop()
        places = list(places_on(self._campaign).values())
        if direction in (Direction.LEFT, Direction.RIGHT):
            by = 1 if direction is Direction.RIGHT else -1
            self._choose(places[(places.index(here) + by) % len(places)])
        else:
            by = 1 if direction is Direction.DOWN else -1
            row = (here.row + by) % len(self._campaign.chapters)
            self._choose([it for it in places if it.row == row and it.column <= here.column][-1])

    async def on_click(self, event: events.Click) -> None:
        """A click chooses a stage, and a click on the chosen one races it."""
        if not (self._campaign and (stage := map_lines.stage_drawn_in(event.style))):
            return
        if stage == self._chosen.stage.id:
            await self.run_action("race")
        elif place := places_on(self._campaign).get(stage):
            self._choose(place)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "source":
            return self.launcher.profile.server is not None
        if action in ("race", "board", "host", "share"):
            return self._place is not None and self._place.chapter.is_open
        return True

    def action_source(self) -> None:
        self.attempt(
            partial(self._switch_to, None if self._server else self.launcher.profile.server)
        )

    def action_race(self) -> None:
        async def race() -> None:
            await self._race_in(await self.launcher.stage(self._server, self._chosen.stage.id))

        self.attempt(race)

    def action_board(self) -> None:
        async def browse() -> None:
            await self.app.push_screen_wait(BoardScreen(self._server, self._chosen))
            await self._load(self._chosen.stage.id)

        self.attempt(browse)

    def action_host(self) -> None:
        self.attempt(self._host)

    def action_share(self) -> None:
        self.attempt(self._share)

    @property
    def _chosen(self) -> MapPlace:
        assert self._place is not None
        return self._place

    async def _host(self) -> None:
        place, stages = self._chosen, self._chosen.chapter.stages
        cup = USUAL.but(stage=stages[0].stage.id, rounds=len(stages))
        answers = [
            (f"The stage {place.name}", USUAL.but(stage=place.stage.id)),
            (f"The chapter {place.chapter.title}, as a cup of {len(stages)} rounds", cup),
        ]
        if settings := await self.ask(Pick("Race friends on", answers)):
            server, launcher = self._server, self.launcher
            await self.enter_room(
                launcher.room_on(server, settings) if server else launcher.host(settings)
            )
            await self._load(place.stage.id)

    async def _share(self) -> None:
        stage, best, server = self._chosen.stage, self._chosen.best, self._server
        if best:
            api = await self.launcher.api_of(server)
            line = (await api.challenge(best.race, best.seat)).share
        else:
            line = f"Maze Race {stage.title}: gold is {seconds(stage.medals_ms.gold)}"
            if server and not is_loopback(server):
                line += f" {server}/campaign/{stage.id}"
        share(self, line)

    async def _race_in(self, plan: JoinPlan) -> None:
        try:
            await self.game.enter(plan)
        except UserError as error:
            self.tell(str(error))
        await self._load(plan.stage)

    async def _switch_to(self, server: str | None) -> None:
        campaign = await self.launcher.campaign_on(server)
        self._server = server
        self._show(campaign, None)

    async def _load(self, stage: str | None = None) -> None:
        self._show(await self.launcher.campaign_on(self._server), stage)

    def _show(self, campaign: CampaignMap, stage: str | None) -> None:
        self._campaign, places = campaign, places_on(campaign)
        parts = [Text(" Campaign", ACCENT), Text(counted(campaign.medals, "medal"), BOLD)]
        parts += [map_lines.what_opens_next(campaign)]
        parts += [Text(f"on {self._server or 'this machine'}", FAINT)]
        self._heading.show(Text("   ").join(parts))
        if places:
            self._choose(
                places.get(stage or campaign.suggested or "") or next(iter(places.values()))
            )

    def _choose(self, place: MapPlace) -> None:
        campaign, self._place = self._campaign, place
        assert campaign is not None
        self._chapters.draw("Chapters", partial(map_lines.chapter_lines, campaign, place))
        self._picture.draw(place.name, partial(map_lines.stage_picture, place, self.wall_style))
        self._facts.draw("", partial(map_lines.stage_facts, campaign, place))
        self._show_board(None)
        self.run_worker(self._load_board(), group="board", exclusive=True)
        self.refresh_bindings()

    async def _load_board(self) -> None:
        await asyncio.sleep(_REST_BEFORE_BOARD)
        with contextlib.suppress(UserError):  # A server may keep no records.
            api, you = (
                await self.launcher.api_of(self._server),
                self.launcher.player_on(self._server),
            )
            self._show_board(await api.stage_board(self._chosen.stage.id, you, 0, BOARD_PAGE))

    def _show_board(self, board: StageBoard | None) -> None:
        self._board.draw(board_title(board), partial(board_lines, board))
