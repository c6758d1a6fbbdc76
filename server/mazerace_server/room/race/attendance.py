"""Which of a race's racers are still worth waiting for."""

from mazerace.racing.race import Race, Racer
from mazerace_server.room.members.roster import Roster
from mazerace_server.room.members.seat import SEAT_HELD_FOR, Seat


class Attendance:
    """It leaves out the room's own bots, and anybody who has been removed."""

    def __init__(self, race: Race, roster: Roster) -> None:
        self._race = race
        self._roster = roster

    def has_anyone_finished(self) -> bool:
        return any(racer.time_ms is not None for _, racer in self._entered())

    def awaited(self, now: float) -> list[Seat]:
        """The unfinished racers to wait for. Absent ones get longer if nobody else is waiting."""
        is_anyone_here = self._roster.is_anyone_present
        is_racer_here = bool(self._roster.present_racers())

        def is_awaited(seat: Seat) -> bool:
            is_recent = not seat.has_been_away(SEAT_HELD_FOR, now)
            if seat.has_left:
                return is_recent and not is_anyone_here
            return is_recent or not is_racer_here

        return [seat for seat, it in self._entered() if it.time_ms is None and is_awaited(seat)]

    def _entered(self) -> list[tuple[Seat, Racer]]:
        racers = self._race.racers
        return [(seat, racers[seat.id]) for seat in self._roster.racers() if seat.id in racers]
