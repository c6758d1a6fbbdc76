"""The results of a stage that was raced alone: with its board, and the way on."""

import asyncio
import contextlib
import textwrap
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from mazerace.wire.api import CampaignMap, MapChapter, StageBoard
from mazerace.wire.to_client import Results, StageSummary
from mazerace.words import counted
from mazerace_client.core.campaign import newly_open, place_after, places_on
from mazerace_client.core.errors import UserError
from mazerace_client.core.network.api import Api
from mazerace_client.tui import palette
from mazerace_client.tui.campaign.board import BOARD_PAGE, board_lines, board_title
from mazerace_client.tui.campaign.map_lines import stage_marks, what_opens_next
from mazerace_client.tui.room.report import Report
from mazerace_client.tui.room.results import ResultsPane

_OF_ORDINARY_ROOMS = "ready", "next_round", "ghost", "lobby", "scroll_table"


class StageResultsPane(ResultsPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next_stage", "next stage", key_display="Enter"),
        Binding("escape", "screen.back", "map", key_display="Esc"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._board: StageBoard | None = None
        self._opened: list[MapChapter] = []
        self._has_records = asyncio.Event()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "next_stage" and self._report and self._has_records.is_set():
            return place_after(self._campaign, self._stage) is not None
        return action not in _OF_ORDINARY_ROOMS and super().check_action(action, parameters)

    def action_next_stage(self) -> None:
        async def go_on() -> None:
            await self._has_records.wait()  # This very run may have opened the next chapter.
            if place := place_after(self._campaign, self._stage):
                await self.local_player.go_on_to(place)

        self.game_screen.attempt(go_on)

    @property
    def _campaign(self) -> CampaignMap:
        assert self.local_player.plan.campaign is not None
        return self.local_player.plan.campaign

    @property
    def _stage(self) -> StageSummary:
        assert self._results is not None and self._results.stage is not None
        return self._results.stage

    def _load_results(self, results: Results) -> None:
        self._board, self._opened = None, []
        self._has_records.clear()
        super()._load_results(results)
        self.run_worker(self._load_records(), group="records", exclusive=True)

    async def _load_records(self) -> None:
        plan = self.local_player.plan
        with contextlib.suppress(UserError):  # The results stand without them.
            api, you = Api(plan.invite.server), self.game_screen.launcher.player_on(plan.key_scope)
            before, plan.campaign = self._campaign, await api.campaign(you)
            self._opened = newly_open(before, self._campaign)
            self._board = await api.stage_board(self._stage.id, you, 0, BOARD_PAGE)
        self._has_records.set()
        if self._report:
            self._draw_field(self._report)
        self.refresh_bindings()

    def _draw_field(self, report: Report) -> None:
        self._table.draw(board_title(self._board), partial(board_lines, self._board))
        place = places_on(self._campaign).get(self._stage.id)
        title = f"Chapter {place.row + 1}: {place.chapter.title}" if place else ""
        self._podium.draw(title, partial(self._way_on, place.chapter if place else None))

    def _way_on(self, chapter: MapChapter | None, width: int, _height: int) -> list[Text]:
        campaign = self._campaign
        if not (chapter and self._has_records.is_set()):
            return []
        news = [
            palette.badge(f"{it.title} is open!", palette.NEAR_GOAL_COLOUR) for it in self._opened
        ]
        following = place_after(campaign, self._stage)
        lines = [stage_marks(chapter, self._stage.id, width)]
        lines += [Text(counted(campaign.medals, "medal"), palette.BOLD)]
        lines += news or [what_opens_next(campaign)]
        if following:
            about = [Text(it, palette.FAINT) for it in textwrap.wrap(following.stage.about, width)]
            lines += [Text(), Text(f"Next: {following.name}", palette.ACCENT), *about]
        return lines
