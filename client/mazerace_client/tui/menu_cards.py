"""What the menu says about the player: today's maze, the streak, and the next goal."""

from dataclasses import dataclass
from typing import Self

from rich.text import Text

from mazerace.racing.medals import Medal, medal_scores
from mazerace.settings.groups import MazeSettings
from mazerace.settings.modes import MODES, USUAL, Mode
from mazerace.wire.api import Calendar, CampaignMap, RaceEntry
from mazerace.words import counted, seconds
from mazerace_client.core.campaign import MapPlace, places_on
from mazerace_client.core.launcher import Launcher
from mazerace_client.core.network.api import Api
from mazerace_client.tui import palette
from mazerace_client.tui.campaign.map_lines import what_opens_next
from mazerace_client.tui.campaign.medal_times import medals_up_to
from mazerace_client.tui.medal_looks import MEDALS_RISING, score_bar, solid

_LARGEST_PAGE = 100


@dataclass(frozen=True)
class PlayerSummary:
    calendar: Calendar
    bests: dict[str, RaceEntry]
    """By the mode's title."""
    campaign: CampaignMap

    @classmethod
    async def on_this_machine(cls, launcher: Launcher) -> Self:
        """Raises UserError."""
        api, player = Api(await launcher.private_server()), launcher.player_on(None)
        bests = await api.races(f"players/{player}/bests", 0, _LARGEST_PAGE)
        by_mode = {it.mode: it for it in bests.items if it.mode}
        return cls(await api.calendar(player), by_mode, await api.campaign(player))

    @property
    def next_stage(self) -> MapPlace | None:
        return places_on(self.campaign).get(self.campaign.suggested or "")

    def medal_in(self, mode: Mode) -> Medal | None:
        return self.bests[mode.title].medal if mode.title in self.bests else None

    def today_card(self, _width: int, _height: int) -> list[Text]:
        known = self.calendar
        entry = next((it for it in known.days if it.day == known.today), None)
        if entry and (tried := entry.attempt):
            medal = f", {tried.medal} medal" if tried.medal else ""
            state = Text(f"{seconds(tried.time_ms).capitalize()}{medal}")
        elif known.counts:
            state = Text("Not raced yet", palette.BOLD)
        else:
            state = Text("Did not finish")
        streak = Text("No streak", palette.FAINT)
        if known.streak:
            streak = Text(f"Streak {counted(known.streak, 'day')}", palette.GOOD)
        return [Text(entry.about if entry else ""), Text("   ").join([state, streak])]

    def bests_card(self, width: int, height: int) -> list[Text]:
        """The modes in two columns."""
        cells = []
        for mode in MODES.values():
            best, medal = self.bests.get(mode.title), self.medal_in(mode)
            score = Text(
                f"{best.score if best else '–':>4} ", palette.BOLD if best else palette.FAINT
            )
            mark = (medal[0].upper(), solid(medal)) if medal else " "
            cells.append(Text.assemble(palette.cell(mode.title, width // 2 - 7), score, mark))
        return [Text("  ").join(cells[row::height]) for row in range(height)]

    def campaign_card(self, _width: int, _height: int) -> list[Text]:
        place, opening = self.next_stage, what_opens_next(self.campaign)
        if place is None:
            return [opening, Text("Now climb the boards.")]
        wanted = MEDALS_RISING[len(medals_up_to(place.best.medal if place.best else None))]
        return [Text(f"{wanted.capitalize()} on {place.name}", palette.BOLD), opening]

    def goal_card(self, chosen: Mode, width: int, _height: int) -> list[Text]:
        """The next medal in the chosen mode or, once that has gold, in the first that hasn't."""
        mode = next((it for it in (chosen, *MODES.values()) if self.medal_in(it) != "gold"), None)
        if mode is None:
            return [Text("Gold in every mode!", palette.GOOD), Text("Now keep your streak.")]
        best, won = self.bests.get(mode.title), self.medal_in(mode)
        wanted = MEDALS_RISING[MEDALS_RISING.index(won) + 1 if won else 0]
        least = medal_scores(MazeSettings.part_of(mode.applied_to(USUAL)))
        if best is None:
            advice = f"score {getattr(least, wanted)}"
        elif (short := getattr(least, wanted) - best.score) > 0:
            advice = f"{counted(short, 'point')} to go"
        else:
            advice = "use no hints" if best.hints else "fewer wrong choices"
        goal = Text.assemble(
            (f"{wanted.capitalize()} in {mode.title}", palette.BOLD), f": {advice}"
        )
        return [goal, score_bar(best.score if best else 0, least, width)]
