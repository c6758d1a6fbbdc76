"""The panel beside the maze: a column of boxes, one of which lists the racers."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from mazerace.words import counted, seconds
from mazerace_client.tui import palette
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, PLAIN, fitted, swatch
from mazerace_client.tui.room.race_layout import RaceLayout
from mazerace_client.tui.standings_line import Entry, placed
from mazerace_client.tui.team_looks import team_mark
from mazerace_client.tui.widgets.text_box import TextBox

BOX_LINES, BOX_COLUMNS = 2, 5
"""What a box takes, besides its contents."""

_FRAME = Style(color=palette.WALL_COLOUR)


class RacePanel(TextBox):
    def __init__(self) -> None:
        super().__init__()
        self.styles.width, self.styles.height = 0, "100%"
        self._columns = self._rows = 0

    @property
    def inner_width(self) -> int:
        return self._columns - BOX_COLUMNS

    def fit(self, layout: RaceLayout) -> None:
        self._columns, self._rows = layout.side
        self.styles.width = self._columns
        self.display = self._columns > 0

    def show_boxes(self, boxes: dict[str, list[Text]], top: int) -> None:
        """By title. They begin at line `top`, or higher if they need the room."""
        lines = [line for title, it in boxes.items() if it for line in self._box(title, it)]
        lines = [Text()] * min(top, self._rows - len(lines)) + lines
        # Always as many lines, since a change in their number would lay the screen out again.
        self.show(*(lines + [Text()] * self._rows)[: self._rows])

    def _box(self, title: str, contents: list[Text]) -> list[Text]:
        width = self.inner_width
        rule = "─" * (width - len(title) - 1)
        left, right = (" │ ", _FRAME), (" │", _FRAME)
        return [
            Text.assemble((" ╭─ ", _FRAME), (title, palette.ACCENT), (f" {rule}╮", _FRAME)),
            *(Text.assemble(left, fitted(line.copy(), width), right) for line in contents),
            Text(f" ╰{'─' * (width + 2)}╯", _FRAME),
        ]


def racer_lines(
    entries: Sequence[Entry], length: int | None, pace: float, width: int, most_lines: int
) -> list[Text]:
    """The leaders that fit, and always you. With `length` unknown, only finishers get a place."""
    places = placed(entries)
    if len(places) > most_lines:
        yours = [it for it in places[max(0, most_lines - 1) :] if it[1].is_you]
        places = places[: max(0, most_lines - len(yours))] + yours
    has_own_bars = length is not None and 2 * len(places) <= most_lines
    digits = max([2, *(len(str(place)) for place, _ in places)])
    lines = []
    for place, entry in places:
        number = place if length or entry.time_ms or entry.percent is not None else ""
        name = Text.assemble(
            (f"{number:>{digits}} ", BOLD if entry.is_you else FAINT),
            swatch(entry.token),
            " ",
            team_mark(entry.team),
            (entry.name, BOLD if entry.is_you else PLAIN),
            (" bot" if entry.bot else "", FAINT),
        )
        gap = _gap(entry, entries[0], pace)
        if length and not has_own_bars:
            gap = Text.assemble(_bar(entry, length, 6), " " * (8 - gap.cell_len), gap)
        lines.append(spread(name, gap, width))
        if length and has_own_bars:
            lines.append(Text.assemble(" " * (digits + 1), _bar(entry, length, width - digits - 1)))
    return lines


def _gap(entry: Entry, leader: Entry, pace: float) -> Text:
    """How long it would take, at full pace, to come level with the leader."""
    if entry.time_ms:
        return Text(seconds(entry.time_ms), GOOD)
    if entry.percent is not None:
        return Text(f"{entry.percent}%")
    if entry.steps_left is None or leader.steps_left is None:
        return Text(counted(entry.steps, "step") if entry.steps else "", FAINT)
    if entry is leader:
        return Text("leads", FAINT)
    return Text(f"+{(entry.steps_left - leader.steps_left) / pace:.1f} s")


def _bar(entry: Entry, length: int, width: int) -> Text:
    left = length if entry.steps_left is None else min(entry.steps_left, length)
    done, whole = (length - left, length) if entry.percent is None else (entry.percent, 100)
    return progress_bar(width * done // whole, width, palette.colour_of(entry.token))


def progress_bar(filled: int, width: int, colour: Style) -> Text:
    return Text.assemble(("━" * filled, colour), ("·" * (width - filled), FAINT))


def spread(left: Text, right: Text, width: int) -> Text:
    return Text.assemble(fitted(left, width - right.cell_len - 1), " ", right)
