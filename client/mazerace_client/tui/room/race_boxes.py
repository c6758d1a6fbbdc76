"""What the panel shows during a race: the time, the racers, what you hold, and a map."""

from rich.style import Style
from rich.text import Text

from mazerace.racing.rules import HINT_PENALTY_MS
from mazerace.words import clock, counted, seconds
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.tui import large_digits, palette, piece_looks, piece_status
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, WARNING
from mazerace_client.tui.room.race_layout import RaceLayout
from mazerace_client.tui.room.race_map import RaceMap
from mazerace_client.tui.room.race_panel import BOX_COLUMNS, BOX_LINES, racer_lines, spread
from mazerace_client.tui.room.race_view import RaceView
from mazerace_client.tui.standings_line import Entry

HINT_PRICE = f"+{HINT_PENALTY_MS // 1000} s"

_MOST_HINT_MARKS = 5


class RaceBoxes:
    def __init__(self, race: RaceState, view: RaceView, hints_at_start: int) -> None:
        self.best_ms: int | None = None
        self._race, self._view = race, view
        self._hints_at_start = hints_at_start
        self._layout: RaceLayout | None = None
        self._map: RaceMap | None = None
        self._rules: list[Text] = []

    def at(self, now: float, entries: list[Entry], layout: RaceLayout) -> dict[str, list[Text]]:
        """The lines of each box, by its title."""
        race, width, spare = self._race, layout.side.width - BOX_COLUMNS, layout.side.height
        if layout != self._layout:
            self._layout, self._map, self._rules = layout, None, self._rule_lines(width)
        if not layout.has_panel:
            return {"Map": self._map_lines(width, spare - BOX_LINES)}
        price_ms = (self._hints_at_start - race.hints_left) * HINT_PENALTY_MS if race.runner else 0
        time_ms = race.times_ms.get(race.you) or race.elapsed_ms(now) + price_ms
        time = _time_lines(time_ms, self.best_ms, width, is_final=race.you in race.times_ms)
        held = piece_status.collection(race.movement, self._view.followed_state)
        if race.runner:
            held.append(_hints_line(race.hints_left, width))
        else:
            time.pop()  # A watcher has no best to beat.
        spare -= _height(time) + _height(held)
        # Beside a map the racers keep a line each or, if they are many, a third of the room.
        for_map = spare - min(len(entries), spare // 3) - 2 * BOX_LINES
        map_lines = self._map_lines(width, for_map) if layout.has_map else []
        spare -= _height(map_lines)
        racers = racer_lines(entries, race.length, race.start.pace, width, spare - BOX_LINES)
        return {
            "Time, with hints" if price_ms else "Time": time,
            counted(race.racer_count, "racer") if race.places else "Racers": racers,
            "In hand": held,
            "Map": map_lines,
            "Rules": self._rules if _height(racers) + _height(self._rules) <= spare else [],
        }

    def _map_lines(self, width: int, most_lines: int) -> list[Text]:
        if most_lines < 1:
            return []
        self._map = self._map or RaceMap(self._race, width, most_lines)
        return _centred(self._map.lines(self._view.window, self._view.marks), width)

    def _rule_lines(self, width: int) -> list[Text]:
        rules = (piece_looks.rule_line(*it) for it in self._race.maze.pieces.rules().items())
        return [line for rule in rules for line in rule.wrap(self._view.app.console, width)]


def _time_lines(time_ms: int, best_ms: int | None, width: int, *, is_final: bool) -> list[Text]:
    """`time_ms` includes the price of hints, as a best does."""
    digits = large_digits.short(clock(time_ms)[:-2], GOOD if is_final else BOLD)
    lines = _centred(digits, width)
    if best_ms is None:
        return [*lines, Text("No best time yet".center(width), FAINT)]
    behind_ms = time_ms - best_ms
    gap = seconds(abs(behind_ms)) if is_final else f"{abs(behind_ms) // 1000} s"
    verdict = Text(f"{gap} over", WARNING) if behind_ms > 0 else Text(f"{gap} under", GOOD)
    return [*lines, spread(Text(f"Best {seconds(best_ms)}"), verdict, width)]


def _hints_line(left: int, width: int) -> Text:
    marks = "● " * left if left <= _MOST_HINT_MARKS else ""
    words = Text.assemble(
        (marks, Style(color=palette.PATH_COLOUR)), f"{counted(left, 'hint')} left"
    )
    return spread(words, Text(f"{HINT_PRICE} each" if left else "", FAINT), width)


def _centred(lines: list[Text], width: int) -> list[Text]:
    return [Text.assemble(" " * ((width - line.cell_len) // 2), line) for line in lines]


def _height(box: list[Text]) -> int:
    return len(box) + BOX_LINES if box else 0
