"""How a medal looks: as a disc, and as a mark on a bar of the score."""

from rich.style import Style
from rich.text import Text

from mazerace.racing.medals import Medal, MedalScores
from mazerace_client.tui import palette

MEDALS_RISING: tuple[Medal, ...] = ("bronze", "silver", "gold")
DISC_WIDTH = 11

_FULL_SCORE = 1000


def solid(medal: Medal) -> Style:
    """Reversed, so that it is still solid where there is no colour."""
    style = palette.MEDALS[medal]
    return Style(color=style.bgcolor, bgcolor=style.color, bold=True, reverse=True)


def tint(medal: Medal) -> Style:
    return Style(color=palette.MEDALS[medal].bgcolor)


def medal_disc(medal: Medal | None) -> list[Text]:
    if medal is None:
        outline = ("   ╭───╮   ", "  ╭╯   ╰╮  ", "  │     │  ", "  ╰╮   ╭╯  ", "   ╰───╯   ")
        return [Text.assemble((line, palette.FAINT)) for line in outline]
    edge, face = tint(medal), solid(medal)
    return [
        Text.assemble(("  ▀█▄ ▄█▀  ", palette.ACCENT)),
        Text.assemble(("  ▄▄", edge), ("   ", face), ("▄▄  ", edge)),
        Text.assemble(" ", (" " * 9, face), " "),
        Text.assemble(" ", (medal.upper().center(9), face), " "),
        Text.assemble(("  ▀", edge), (" " * 5, face), ("▀  ", edge)),
    ]


def score_bar(score: int, least: MedalScores, width: int) -> Text:
    """The score out of 1000, with each medal's initial at the score that it takes."""

    def column(points: int) -> int:
        return min(width - 1, points * width // _FULL_SCORE)

    cells = [("─", palette.FAINT)] * width
    filled = column(score) + 1 if score else 0
    for medal in MEDALS_RISING:
        if score < getattr(least, medal):  # However near, the bar stops short of it.
            filled = min(filled, column(getattr(least, medal)))
    cells[:filled] = [("━", palette.ACCENT)] * filled
    for medal in MEDALS_RISING:
        cells[column(getattr(least, medal))] = medal[0].upper(), solid(medal)
    return Text.assemble(*cells)
