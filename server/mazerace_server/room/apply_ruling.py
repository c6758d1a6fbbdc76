"""Changing a room after an operator has hidden a name, struck a race or erased a player."""

from msgspec.structs import replace

from mazerace_server.room.members.members import Members
from mazerace_server.room.phases import Countdown, Lobby, Racing, ShowingResults, between_races
from mazerace_server.room.race_cycle import RaceCycle
from mazerace_server.room.rulings import ERASED, UNIDENTIFIED, Ruling, RulingKind


def apply_ruling(ruling: Ruling, members: Members, cycle: RaceCycle) -> bool:
    """Returns whether the players must be sent the room and its results again."""
    match ruling.kind:
        case RulingKind.HIDE_OR_SHOW:
            # Hidden names stay as they are here, and are masked as they are sent.
            return any(map(ruling.is_about_name, _names_shown(members, cycle)))
        case RulingKind.STRIKE:
            return _strike(ruling.subject, cycle)
        case _:
            names = _names_shown(members, cycle)
            _erase(ruling, members, cycle)
            return names != _names_shown(members, cycle)


def _strike(race_id: str, cycle: RaceCycle) -> bool:
    was_here = any(past.race == race_id for past in cycle.scoreboard.history)
    cycle.scoreboard.strike(race_id)
    shown = between_races(cycle.phase)
    if isinstance(shown, ShowingResults) and shown.results.race == race_id:
        if isinstance(cycle.phase, Countdown | Racing):
            cycle.phase.previous = Lobby()
        elif cycle.phase is shown:
            cycle.phase = Lobby()
    return was_here


def _erase(ruling: Ruling, members: Members, cycle: RaceCycle) -> None:
    members.erase(ruling)
    cycle.scoreboard.erase(ruling)
    cycle.chat.erase(ruling)
    if cycle.referee:
        cycle.referee.erase(ruling)
    if isinstance(shown := between_races(cycle.phase), ShowingResults):
        standings = []
        for standing in shown.results.standings:
            if ruling.erases(shown.identities.get(standing.id, UNIDENTIFIED), standing.name):
                standing = replace(standing, name=ERASED)
                shown.runs.pop(standing.id, None)
            standings.append(standing)
        shown.results = replace(shown.results, standings=standings)


def _names_shown(members: Members, cycle: RaceCycle) -> list[str]:
    shown = between_races(cycle.phase)
    standings = shown.results.standings if isinstance(shown, ShowingResults) else []
    names = [seat.name for seat in members.roster] + [it.name for it in standings]
    if lone_race := cycle.scoreboard.lone_race:
        names += [it.name for it in lone_race.entrants.values()]
    return names + [row.name for row in cycle.scoreboard.latest_table()]
