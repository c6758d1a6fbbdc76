"""The campaign's map under the mouse, and a stage's lobby."""

from unittest.mock import AsyncMock

import pytest

from mazerace.settings.flat import FlatSettings
from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import Launcher
from mazerace_client.tui.campaign.map_screen import CampaignScreen
from tests.support.campaign import campaign_with
from tests.support.screens import game


async def click_on(g, words):
    y, line = next((y, it) for y, it in enumerate(g.text.splitlines()) if words in it)
    await g.pilot.click(offset=(line.index(words) + len(words) // 2, y))


@pytest.mark.parametrize(
    ("size", "unchosen", "chosen"), [((80, 24), "─ 3 ─", "[3]"), ((180, 50), "│   3    │", "┃   3")]
)
async def test_a_click_chooses_a_stage_and_another_races_it(monkeypatch, size, unchosen, chosen):
    monkeypatch.setattr(Launcher, "campaign_on", AsyncMock(return_value=campaign_with()))
    monkeypatch.setattr(Launcher, "stage", stage := AsyncMock(side_effect=UserError("No room.")))
    async with game(CampaignScreen, size=size) as g:
        await g.sees(unchosen)
        await click_on(g, "·")
        await g.sees("Closed")
        await click_on(g, "[·]" if "[" in chosen else "┃   ·")
        await click_on(g, unchosen)
        await g.sees("1.3 Snail")
        stage.assert_not_called()
        await click_on(g, chosen)
        await g.sees("No room.")
        stage.assert_called_once_with(None, "snail")


@pytest.mark.parametrize("stage", ["snail", None])
async def test_a_lobby_offers_no_rule_that_its_stage_fixes(stage):
    def host(launcher):
        return launcher.host(FlatSettings(stage=stage), listen_on="127.0.0.1", port=0)

    async with game(find_room=host, size=(100, 70)) as g:
        await g.sees("More settings")
        await click_on(g, "More settings")
        await g.sees("Chapter as a cup")
        for rule in ("Fog", "Pace", "Hints", "Time limit"):
            assert (rule in g.text) == (stage is None)
