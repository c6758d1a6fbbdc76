"""Plays a real race against bots, and saves the screen as docs/screenshot.svg."""

import asyncio
import os
import tempfile
from html import escape
from itertools import pairwise
from pathlib import Path

from rich.cells import cell_len
from rich.style import Style

from mazerace.bots.levels import USUAL_BOTS, line_up
from mazerace.grid import direction_to
from mazerace.racing.course import course_from
from mazerace.settings.grouped import Generated
from mazerace.settings.modes import MODES, USUAL
from mazerace_client.cli.serving import own_server
from mazerace_client.core.launcher import Launcher
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui.app import MazeRaceApp
from mazerace_client.tui.room.screen import RoomScreen

SEED = 4
STEPS = 44
SIZE = 196, 45
COLUMN, LINE = 8, 16
# By which quarters are filled: 1 and 2 for the upper left and right, 4 and 8 for the lower.
QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def picture_of(strips, ink="#d8dae5", paper="#14151c") -> str:
    """Blocks are drawn as shapes and each letter is placed, so it looks alike in any font."""
    shapes, letters = {}, []

    def fill(colour, x, y, width, height):
        shapes.setdefault(colour, []).append(f"M{x} {y}h{width}v{height}h-{width}z")

    def named(colour, default):
        return default if colour is None or colour.is_default else colour.get_truecolor().hex

    blocks = []
    for line, strip in enumerate(strips):
        x, y = 0, line * LINE
        for text, style, _ in strip.simplify():
            style = style or Style()
            front, back = named(style.color, ink), named(style.bgcolor, paper)
            if style.reverse:
                front, back = back, front
            if back != paper:
                fill(back, x, y, cell_len(text) * COLUMN, LINE)
            placed = {}
            for sign in text:
                if sign in QUARTERS:
                    filled = (it for it in range(4) if QUARTERS.index(sign) >> it & 1)
                    blocks += [
                        (front, x + it % 2 * COLUMN // 2, y + it // 2 * LINE // 2) for it in filled
                    ]
                else:
                    placed[x] = sign
                x += cell_len(sign) * COLUMN
            if placed:
                weight = ' font-weight="bold"' if style.bold else ""
                letters.append(
                    f'<text x="{" ".join(map(str, placed))}" y="{y + 12}" fill="{front}"{weight}>'
                    f"{escape(''.join(placed.values()))}</text>"
                )
    backgrounds, shapes = shapes, {}
    for colour, x, y in blocks:
        fill(colour, x, y, COLUMN // 2, LINE // 2)
    paths = [
        f'<path fill="{colour}" d="{"".join(parts)}"/>'
        for colour, parts in (*backgrounds.items(), *shapes.items())
    ]
    width, height = strips[0].cell_length * COLUMN + 32, len(strips) * LINE + 32
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-16 -16 {width} {height}"'
            ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.4">',
            f'<rect x="-16" y="-16" width="{width}" height="{height}" rx="12" fill="{paper}"/>',
            *('<g shape-rendering="crispEdges">', *paths, "</g>", *letters, "</svg>\n"),
        ]
    )


async def race(launcher: Launcher) -> str:
    settings = MODES["doors"].applied_to(USUAL).but(seed=SEED, countdown=0)
    plan = await launcher.solo(settings, bots=line_up(USUAL_BOTS))
    app = MazeRaceApp(launcher, lambda: RoomScreen(plan))
    async with app.run_test(size=SIZE) as pilot:
        screen = app.screen
        session = screen.local_player.session
        await session.until(lambda: session.race)
        for here, there in pairwise(course_from(Generated(settings)).steps_left.path()[:STEPS]):
            session.press(direction_to(here, there))
            await asyncio.sleep(0.15)
        await pilot.press("space")
        await pilot.pause(0.4)
        return picture_of(screen._compositor.render_strips())


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"MAZERACE_HOME": home, "TERM": "xterm-256color"}
        launcher = Launcher(Profile("You"), own_server, one_step=True)
        try:
            picture = asyncio.run(race(launcher))
        finally:
            launcher.close()
    Path(__file__).with_name("screenshot.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    main()
