"""The terminal's workshop, and the mouse on its canvas."""

from mazerace_client.tui.workshop.canvas import Canvas
from mazerace_client.tui.workshop.screen import WorkshopScreen
from tests.support.mazes import FORK, maze_of
from tests.support.screens import game


def workshop(maze=None, path=None):
    return game(lambda: WorkshopScreen(maze or maze_of(FORK), path))


def canvas_of(g):
    return g.app.screen_stack[1].query_one(Canvas)


def spot(g, tile):
    canvas = canvas_of(g)
    return next((x, y) for y in range(22) for x in range(80) if canvas.tile_at(x, y) == tile)


async def drag(g, origin, end):
    await g.pilot.mouse_down(Canvas, spot(g, origin))
    await g.pilot.hover(Canvas, spot(g, end))
    await g.pilot.mouse_up(Canvas, spot(g, end))
