"""Each player's rounds and total, for the spreadsheet that a host saves at the end."""

from msgspec import Struct

from mazerace.names import Name
from mazerace.teams import TEAMS
from mazerace_server.room.cup import Cup, Placing, RoundRun
from mazerace_server.room.cup_table import ranked_entrants
from mazerace_server.room.phases import ShowingResults, between_races
from mazerace_server.room.room import Room


class PlayerRow(Struct, frozen=True):
    name: Name
    team: str
    runs: list[RoundRun | None]
    """None for a round that they missed."""
    total: int


def player_rows(room: Room) -> list[PlayerRow]:
    """Best first: of the latest cup or, if the last race was in none, of that race."""
    cup, shown = room.scoreboard.latest_cup, between_races(room.cycle.phase)
    if isinstance(shown, ShowingResults) and not (cup and shown.results.race in cup.races):
        cup = _as_cup(shown, by_score=room.setup.settings.room.points == "score")
    if cup is None:
        return []
    return [
        PlayerRow(
            it.name,
            "" if it.team is None else TEAMS[it.team].name,
            [it.runs.get(index) for index in range(cup.played)],
            sum(it.points),
        )
        for it in ranked_entrants(cup, room.members.moderation.barred()).values()
    ]


def _as_cup(shown: ShowingResults, *, by_score: bool) -> Cup:
    results = shown.results
    placings = (
        Placing(shown.identities.get(it.id, str(it.id)), it, results.ranks.get(it.id, it.place))
        for it in results.standings
    )
    return Cup(1, by_score=by_score).with_round(results.race, placings)
