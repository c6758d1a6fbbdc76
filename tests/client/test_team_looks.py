"""Teams can be told apart on any terminal."""

from rich.segment import Segment
from textual.color import Color

from mazerace.teams import TEAMS
from mazerace_client.tui.colour_filter import ColourFilter
from mazerace_client.tui.team_looks import team_mark
from mazerace_client.tui.themes import theme_named


def test_each_team_has_a_shape_of_its_own_in_the_linux_consoles_font():
    console = ColourFilter(theme_named("dusk"), has_16_colours=True, is_linux_console=True)
    marks = [Segment(team_mark(team).plain.strip()) for team in range(len(TEAMS))]
    shapes = {it.text for it in console.apply(marks, Color(0, 0, 0))}
    assert len(shapes) == len(TEAMS)
    assert all(shape.isascii() or shape in "●■▲◆♥○" for shape in shapes)
