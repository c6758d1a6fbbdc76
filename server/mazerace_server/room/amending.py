"""Changing a room's settings: who may, when, and what follows from the change."""

import math

from mazerace.settings.grouped import Settings
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Notice
from mazerace_server.refused import Refused
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.phases import BetweenRaces, check_between_races
from mazerace_server.room.race_cycle import RaceCycle
from mazerace_server.room.renaming import former_racers, show_new_names

_CHANGEABLE_IN_A_RACE = {"max_racers", "locked", "names", "chat"}
_SEED_DROPPED = Notice("seed_dropped", "Others could see the seed, so the mazes are now random.")


def amend(seat: Seat, changes: dict[str, object], cycle: RaceCycle, now: float) -> None:
    """Raises Refused, and has then changed nothing."""
    roles, before = cycle.members.roles, cycle.setup.settings
    roles.check_host(seat, now)
    if not (changes and changes.keys() <= _CHANGEABLE_IN_A_RACE):
        check_between_races(cycle.phase)
    after = cycle.setup.amended(changes)
    # Only a new room can be for the daily maze, so only the owner may switch away from it.
    if after.room != before.room or (cycle.setup.daily and after.source != before.source):
        roles.check_owner(seat, now)
    _check_suits_room(before, after, cycle)
    is_seed_wanted = changes.get("seed", before.flat.seed) is not None
    if is_seed_wanted and after.flat.seed is None and after.rules.hides_seed:
        cycle.outbox.tell(seat.id, _SEED_DROPPED)
    cycle.setup.change_to(after)
    if after != before:
        _carry_through(before, after, cycle)


def _check_suits_room(before: Settings, after: Settings, cycle: RaceCycle) -> None:
    if after.room.max_racers < len(cycle.roster.racers()):
        raise Refused(
            ErrorCode.BAD_SETTINGS, "There are already more racers than that in the room."
        )
    changes_teams = before.room.teams and after.room.teams != before.room.teams
    if cycle.scoreboard.is_in_cup and (changes_teams or after.room.points != before.room.points):
        raise Refused(
            ErrorCode.NOT_NOW, "That would spoil the cup's table, so it must wait for the next cup."
        )


def _carry_through(before: Settings, after: Settings, cycle: RaceCycle) -> None:
    members, old, new = cycle.members, before.room, after.room
    if cycle.scoreboard.is_in_cup and isinstance(cycle.phase, BetweenRaces):
        cycle.scoreboard.resize_cup(after.rules.rounds)
        cycle.phase.starts_at = math.inf  # Everyone gets the whole break to see what has changed.
        if not cycle.scoreboard.is_in_cup:
            cycle.announcer.resend_results(cycle.phase, cycle.roster.connected())
    if after.source != before.source and cycle.setup.daily:
        cycle.daily_tries.tell(cycle.roster.connected())
    if (new.max_racers, new.locked) != (old.max_racers, old.locked):
        members.admission.turned_away.clear()
    if new.teams != old.teams:
        members.teams.break_up()
        cycle.scoreboard.begin_teams(new.teams)
    if (old.names, new.names) == ("typed", "given"):
        gone = (it.identity for it in former_racers(cycle).values())
        show_new_names(members.naming.deal_to_everybody(gone), cycle)
