"""A cup's table, of racers and of teams."""

from collections.abc import Collection, Mapping
from statistics import fmean

from msgspec.structs import replace

from mazerace.names import distinct_names
from mazerace.teams import TEAMS
from mazerace.wire.to_client import CupRow, CupTable, TeamRow
from mazerace_server.room.cup import POINTS, Cup, CupEntrant


def cup_table(
    cup: Cup, left_out: Collection[str], seats: Mapping[str, tuple[int, int]]
) -> CupTable:
    """`seats` has each racer's seat and look, by identity."""
    entrants = ranked_entrants(cup, left_out)
    earlier = [who for who, it in entrants.items() if it.first_round < cup.played]
    in_order_of_entry = {who: index for index, who in enumerate(cup.entrants)}
    earlier.sort(key=in_order_of_entry.__getitem__)
    earlier.sort(key=lambda who: _ranking_key(entrants[who].points[:-1]), reverse=True)
    earlier_places = {who: place for place, who in enumerate(earlier, 1)}
    rows, ranks = [], ranks_of(entrants)
    for place, (who, it) in enumerate(entrants.items(), 1):
        seat, look = seats.get(who, (it.id, None))
        wins = sum(run.is_win for run in it.runs.values())
        row = CupRow(
            name=it.name,
            points=sum(it.points),
            id=seat,
            bot=it.bot,
            gained=it.points[-1],
            moved=earlier_places.get(who, place) - place,
            wins=wins if cup.by_score else it.points.count(POINTS[0]),
            look=look,
            place=place,
            team=it.team,
            rank=ranks[who],
        )
        rows.append(row)
    team_rows = [_team_row(team, cup) for team in range(cup.teams)]
    team_rows.sort(key=lambda it: it.points, reverse=True)
    return CupTable(cup.played, cup.rounds, rows, team_rows, len(rows))


def ranked_entrants(cup: Cup, left_out: Collection[str]) -> dict[str, CupEntrant]:
    """By identity, best first."""
    entrants = {who: it for who, it in cup.entrants.items() if who not in left_out}
    # A name is free again once its player leaves, so two entrants can have the same one.
    names = dict(zip(entrants, distinct_names(it.name for it in entrants.values()), strict=True))
    ranked = sorted(entrants, key=lambda who: _ranking_key(entrants[who].points), reverse=True)
    return {who: replace(entrants[who], name=names[who]) for who in ranked}


def ranks_of(ranked: dict[str, CupEntrant]) -> dict[str, int]:
    first_with: dict[tuple[int, ...], int] = {}
    places = enumerate(ranked.items(), 1)
    return {who: first_with.setdefault(it.points, place) for place, (who, it) in places}


def _team_row(team: int, cup: Cup) -> TeamRow:
    """A round gives a team the mean of those who raced for it then, so its size doesn't matter."""
    rounds: list[list[int]] = [[] for _ in range(cup.played)]
    for entrant in cup.entrants.values():
        for index, run in entrant.runs.items():
            if run.team == team:
                rounds[index].append(entrant.points[index])
    means = [fmean(points or [0]) for points in rounds] or [0]
    return TeamRow(team, TEAMS[team].name, round(sum(means), 3), round(means[-1], 3))


def _ranking_key(points: tuple[int, ...]) -> tuple[object, ...]:
    """Ties go to the better best round, second best and so on, and then to the later round."""
    return sum(points), sorted(points, reverse=True), points[::-1]
