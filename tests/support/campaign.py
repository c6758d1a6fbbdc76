"""A player's progress through the campaign, with no server behind it."""

from mazerace.campaign.stages import STAGES
from mazerace.wire.api import StageResult
from mazerace_server.campaign_map import campaign_map


def campaign_with(*medals):
    """The first stages have these medals, each won with no time to spare."""
    return campaign_map(
        [
            StageResult(stage.id, getattr(stage.medals_ms, medal), medal, "0" * 16, 1)
            for stage, medal in zip(STAGES.values(), medals, strict=False)
        ]
    )


def campaign_under_way():
    return campaign_with(*["gold", "silver", "gold", "bronze", "silver"] * 2)
