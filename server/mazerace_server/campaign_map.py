"""Which chapters a player's medals open, and which stage they should play next."""

from mazerace.campaign.stages import CHAPTERS
from mazerace.racing.medals import Medal
from mazerace.wire.api import CampaignMap, MapChapter, MapStage, StageResult
from mazerace.wire.to_client import StageSummary

_MEDALS_HELD: dict[Medal | None, int] = {None: 0, "bronze": 1, "silver": 2, "gold": 3}
# Bronze on three quarters of the earlier stages is enough, so no hard stage blocks anybody.
_MEDALS_AN_EARLIER_STAGE = 0.75


def campaign_map(finished: list[StageResult] | None) -> CampaignMap:
    """With None, for a server that keeps no records, every chapter is open."""
    bests = {it.id: it for it in finished or ()}
    medals = sum(_MEDALS_HELD[it.medal] for it in bests.values())
    chapters, earlier_stages = [], 0
    for chapter in CHAPTERS:
        needed = int(earlier_stages * _MEDALS_AN_EARLIER_STAGE)
        stages = [MapStage(StageSummary.of(it), bests.get(it.id)) for it in chapter.stages]
        is_open = finished is None or medals >= needed
        chapters.append(MapChapter(chapter.title, chapter.about, needed, is_open, stages))
        earlier_stages += len(stages)
    return CampaignMap(chapters, medals, _suggested(chapters))


def _suggested(chapters: list[MapChapter]) -> str | None:
    """The first new stage after the furthest one finished, or else the one with most to gain."""
    stages = [it for chapter in chapters if chapter.is_open for it in chapter.stages]
    held = [_MEDALS_HELD[it.best.medal] if it.best else 0 for it in stages]
    after_furthest = max((index + 1 for index, it in enumerate(stages) if it.best), default=0)
    if after_furthest < len(stages):
        return stages[after_furthest].stage.id
    return stages[held.index(min(held))].stage.id if min(held) < _MEDALS_HELD["gold"] else None
