"""Finding one's way about a campaign map, as a server gives it."""

from typing import NamedTuple

from mazerace.wire.api import CampaignMap, MapChapter, StageResult
from mazerace.wire.to_client import StageSummary
from mazerace_client.core.network.api import Api
from mazerace_client.core.race.recorded_run import RecordedRun


class MapPlace(NamedTuple):
    row: int
    column: int
    chapter: MapChapter
    stage: StageSummary
    best: StageResult | None

    @property
    def name(self) -> str:
        return f"{self.row + 1}.{self.column + 1} {self.stage.title}"


def places_on(campaign: CampaignMap) -> dict[str, MapPlace]:
    """By the stage's id, in playing order."""
    return {
        it.stage.id: MapPlace(row, column, chapter, it.stage, it.best)
        for row, chapter in enumerate(campaign.chapters)
        for column, it in enumerate(chapter.stages)
    }


def place_after(campaign: CampaignMap, stage: StageSummary) -> MapPlace | None:
    """The next stage or, while its chapter is closed, another with a medal still to win."""
    places = places_on(campaign)
    candidates = (places.get(it or "") for it in (stage.following, campaign.suggested))
    return next((it for it in candidates if it and it.chapter.is_open and it.stage != stage), None)


def first_closed(campaign: CampaignMap) -> MapChapter | None:
    return next((it for it in campaign.chapters if not it.is_open), None)


def newly_open(before: CampaignMap, after: CampaignMap) -> list[MapChapter]:
    pairs = zip(before.chapters, after.chapters, strict=False)
    return [now for then, now in pairs if now.is_open and not then.is_open]


def is_begun(campaign: CampaignMap) -> bool:
    return any(it.best for it in places_on(campaign).values())


async def ghost_of_best(api: Api, best: StageResult | None) -> RecordedRun | None:
    """Raises UserError."""
    return RecordedRun.of_seat(await api.replay(best.race), best.seat) if best else None
