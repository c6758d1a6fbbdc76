"""Replacing a player's name wherever the room still shows it, after the owner has changed it."""

from msgspec.structs import replace

from mazerace_server.room.members.seat import Seat
from mazerace_server.room.phases import ShowingResults, between_races
from mazerace_server.room.race_cycle import RaceCycle


def show_new_names(seats: list[Seat], cycle: RaceCycle) -> None:
    by_identity = {seat.identity: seat.name for seat in seats}
    cycle.scoreboard.rename(by_identity)
    cycle.chat.rename({seat.id: seat.name for seat in seats})
    if cycle.referee:
        for seat in seats:
            cycle.referee.change_entrant(seat.id, name=seat.name)
    if isinstance(shown := between_races(cycle.phase), ShowingResults):
        standings = [
            replace(it, name=by_identity.get(shown.identities.get(it.id, ""), it.name))
            for it in shown.results.standings
        ]
        shown.results = replace(shown.results, standings=standings)
    cycle.announcer.resend_results(cycle.phase, cycle.roster.connected())
