"""How teams look. Each has a glyph of its own shape, so that none relies on its colour."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from mazerace.teams import TEAMS, TeamShape
from mazerace.wire.to_client import TeamRow
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, PLAIN, fitted

_GLYPHS: dict[TeamShape, str] = {
    "circle": "●", "square": "■", "star": "★", "triangle": "▲",
    "diamond": "◆", "hexagon": "⬢", "heart": "♥", "cross": "✚",
}  # fmt: skip
_STYLES = [Style(color=team.colour, bold=True) for team in TEAMS]


def team_mark(team: int | None) -> Text:
    """The glyph and a space, to go before a name. Empty for a player in no team."""
    if team is None:
        return Text()
    return Text.assemble((_GLYPHS[TEAMS[team].shape], _STYLES[team]), " ")


def team_name(team: int) -> Text:
    return Text.assemble(team_mark(team), (TEAMS[team].name, _STYLES[team]))


def team_table(rows: Sequence[TeamRow], your_team: int | None, width: int) -> list[Text]:
    lines = [Text(f"{'Teams':{max(0, width - 14)}}{'points':>7}{'now':>7}", FAINT)]
    for row in rows:
        place = 1 + sum(other.points > row.points for other in rows)
        is_yours = row.team == your_team
        name = Text.assemble(f"{place} ", team_name(row.team), " you" * is_yours)
        figures = f"{points_of(row):>7}", (f"{round(row.gained, 1):>+7g}", GOOD)
        lines.append(
            Text.assemble(fitted(name, width - 14), *figures, style=BOLD if is_yours else PLAIN)
        )
    return lines


def points_of(row: TeamRow) -> str:
    return f"{round(row.points, 1):g}"
