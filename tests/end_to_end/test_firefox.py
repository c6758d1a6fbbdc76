"""A race and every page in Firefox."""

from tests.support.firefox import firefox
from tests.support.mazes import corridor
from tests.support.programs import FIREFOX, needs

pytestmark = needs(FIREFOX, "Firefox")


async def test_a_race_and_every_page_in_firefox(site, tmp_path):
    code = await site.room(maze=corridor(5), bots=1)
    async with firefox(tmp_path) as browser:
        await browser.go(f"{site.url}/rooms/{code}")
        await browser.sees("invited to a race")
        await browser.press(*"Web", "Enter")
        await browser.sees("Ready")
        await browser.press("Enter")
        await browser.sees("Hint (3 left)")
        await browser.press("ArrowRight")
        await browser.sees("Where the time went")
        for path, text in {
            f"races/{site.rooms[code].room.cycle.phase.results.race}": "Race this ghost",
            f"rooms/{code}/screen": "Snail",
            "daily": "Streak",
            "records": "own maze",
            "workshop": "Shortest path",
            "": "Play now",
        }.items():
            await browser.go(f"{site.url}/{path}")
            await browser.sees(text)
    assert browser.faults == []
