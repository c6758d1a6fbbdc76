"""Each player's rounds and total, for the spreadsheet that a host saves at the end."""

from msgspec import Struct

from mazerace.names import Name
from mazerace.teams import TEAMS
from mazerace_server.room.cup import RoundRun
from mazerace_server.room.cup_table import ranked_entrants, ranks_of
from mazerace_server.room.room import Room


class PlayerRow(Struct, frozen=True):
    rank: int
    name: Name
    team: str
    runs: list[RoundRun | None]
    """None for a round that they missed."""
    total: int


def player_rows(room: Room) -> list[PlayerRow]:
    """Best first: of the latest cup or, if the last race was in none, of that race."""
    cup = room.scoreboard.lone_race or room.scoreboard.latest_cup
    if cup is None:
        return []
    entrants = ranked_entrants(cup, room.members.moderation.barred())
    ranks = ranks_of(entrants)
    return [
        PlayerRow(
            ranks[who],
            it.name,
            "" if it.team is None else TEAMS[it.team].name,
            [it.runs.get(index) for index in range(cup.played)],
            sum(it.points),
        )
        for who, it in entrants.items()
    ]
