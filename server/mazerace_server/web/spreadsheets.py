"""A room's races and its table as CSV, for a teacher or an organiser."""

from collections.abc import Iterable, Sequence

from mazerace.spreadsheet import spreadsheet
from mazerace.wire.api import RaceSummary
from mazerace.wire.to_client import CupRow
from mazerace_server.room.player_rows import PlayerRow


def races_csv(races: Iterable[RaceSummary]) -> bytes:
    """A row for each racer in each race."""
    heading = "race,finished_utc,round,maze,place,name,bot,seconds,steps,shortest,hints,score"
    rows = []
    for number, race in enumerate(races, 1):
        finished_utc = f"{race.finished_at:%Y-%m-%d %H:%M:%S}"
        race_cells = [number, finished_utc, race.round, race.settings.describe()]
        for it in race.standings:
            seconds = it.time_ms and it.time_ms / 1000
            racer_cells = [it.place, it.name, _yes(it.bot), seconds, it.steps]
            rows.append([*race_cells, *racer_cells, race.shortest, it.hints, it.score])
    return spreadsheet(heading, rows)


def table_csv(table: Sequence[CupRow]) -> bytes:
    rows = ((place, it.name, _yes(it.bot), it.points, it.wins) for place, it in enumerate(table, 1))
    return spreadsheet("place,name,bot,points,wins", rows)


def players_csv(players: Sequence[PlayerRow]) -> bytes:
    """A row for each player, with their every round."""
    rounds = range(1, 1 + max((len(it.runs) for it in players), default=0))
    figures = "seconds", "score", "hints"
    of_rounds = [f"round_{number}_{figure}" for number in rounds for figure in figures]
    rows = []
    for player in players:
        cells: list[object] = [player.rank, player.name, player.team]
        for run in player.runs:
            cells += (
                [run.time_ms and run.time_ms / 1000, run.score, run.hints] if run else [None] * 3
            )
        rows.append([*cells, player.total])
    return spreadsheet(",".join(["place", "name", "team", *of_rounds, "total"]), rows)


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"
