"""The command that plays the campaign."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from mazerace.campaign.stages import CHAPTERS, stage_named
from mazerace.words import seconds
from mazerace_client.cli.options import PlayerOptions
from mazerace_client.cli.terminal import show_found
from mazerace_client.core.network.invite import server_url

if TYPE_CHECKING:
    from mazerace_client.core.launcher import JoinPlan, Launcher

_YOU = PlayerOptions()


def campaign(
    stage: str | None = None,
    /,
    *,
    server: str | None = None,
    only_list: Annotated[bool, Parameter(name="--list")] = False,
    you: PlayerOptions = _YOU,
) -> None:
    """Win medals on the campaign's stages, against your own ghost.

    Args:
        stage: The id of a stage to race at once. Without one, the map opens.
        server: Race on this server, for its boards.
        only_list: Print every stage's id, chapter, title and medal times.
    """
    if stage is not None:
        stage_named(stage)
    if only_list:
        _print_stages()
        return
    url = server_url(server) if server else None

    from mazerace_client.tui.campaign.map_screen import CampaignScreen

    async def first_room(launcher: "Launcher") -> "JoinPlan | None":
        if stage is not None:
            return await launcher.stage(url, stage)
        if url:
            await launcher.campaign_on(url)
        return None

    show_found(you, first_room, lambda plan: CampaignScreen(url, plan))


def _print_stages() -> None:
    rows = [["id", "chapter", "title", "gold", "silver", "bronze"]]
    for number, chapter in enumerate(CHAPTERS, 1):
        for it in chapter.stages:
            times = it.medals_ms.gold, it.medals_ms.silver, it.medals_ms.bronze
            rows.append([it.id, f"{number} {chapter.title}", it.title, *map(seconds, times)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, "<<<>>>", widths, strict=True)
        print("  ".join(f"{text:{side}{width}}" for text, side, width in cells))
