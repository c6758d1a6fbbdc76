"""Replacing a name that the owner has changed, in the room's race, results, tables and chat.

A race that is already stored keeps the names that it was run under.
"""

from typing import NamedTuple

from msgspec.structs import replace

from mazerace_server.room.members.roster import OWN_BOT
from mazerace_server.room.phases import ShowingResults, between_races
from mazerace_server.room.race_cycle import RaceCycle


class FormerRacer(NamedTuple):
    identity: str
    name: str


def former_racers(cycle: RaceCycle) -> dict[int, FormerRacer]:
    """Those whom the room still shows, though they have no seat. By the id that they had."""
    cups = cycle.scoreboard.latest_cup, cycle.scoreboard.lone_race
    entrants = [entrant for cup in cups if cup for entrant in cup.entrants.items()]
    shown = {it.id: FormerRacer(identity, it.name) for identity, it in entrants}
    if referee := cycle.referee:
        for who, racer in referee.race.racers.items():
            shown[who] = FormerRacer(referee.identities[who], racer.entrant.name)
    seated = {seat.identity for seat in cycle.roster}
    return {
        who: it
        for who, it in shown.items()
        if who not in cycle.roster.by_id
        and it.identity not in seated
        and not it.identity.startswith(OWN_BOT)
    }


def show_new_names(names: dict[str, str], cycle: RaceCycle) -> None:
    """`names` are by identity."""
    cycle.scoreboard.rename(names)
    cycle.chat.rename(names)
    if referee := cycle.referee:
        for who, identity in referee.identities.items():
            if identity in names:
                referee.change_entrant(who, name=names[identity])
    if isinstance(shown := between_races(cycle.phase), ShowingResults):
        standings = [
            replace(it, name=names.get(shown.identities.get(it.id, ""), it.name))
            for it in shown.results.standings
        ]
        shown.results = replace(shown.results, standings=standings)
    cycle.announcer.resend_results(cycle.phase, cycle.roster.connected())
