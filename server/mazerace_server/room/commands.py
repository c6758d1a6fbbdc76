"""What players can ask of a room, apart from stepping, and who may ask it."""

import math

from mazerace.wire import to_server
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Error, Notice
from mazerace_server.refused import Refused
from mazerace_server.room.effects import Dismiss
from mazerace_server.room.members.members import Members
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.phases import BetweenRaces, Countdown
from mazerace_server.room.race_cycle import RaceCycle, Stop

_REMOVED = Error(ErrorCode.REMOVED, "The room's owner has removed you.", fatal=True)
_CLOSED = Error(ErrorCode.CLOSED, "The owner has closed this room.", fatal=True)
_SEED_DROPPED = Notice("seed_dropped", "Others could see the seed, so the mazes are now random.")


class Commands:
    def __init__(self, members: Members, cycle: RaceCycle) -> None:
        self._members = members
        self._roster = members.roster
        self._roles = members.roles
        self._cycle = cycle

    def handle(self, seat: Seat, message: to_server.ToServer, now: float) -> None:
        """Raises Refused."""
        cycle, referee = self._cycle, self._cycle.referee
        match message:
            case to_server.Join():
                raise Refused(ErrorCode.ALREADY_JOINED, "You have already joined this room.")
            case to_server.Ready():
                if not (seat.watching or (cycle.race and seat.id in cycle.race.racers)):
                    seat.ready = message.ready
            case to_server.AskHint():
                if referee is None:
                    raise Refused(ErrorCode.NOT_RACING, "Hints are for racers during a race.")
                referee.hint(seat.id, now)
            case to_server.Skip():
                if not (referee and referee.may_be_skipped_by(seat.id, now)):
                    raise Refused(ErrorCode.NOT_NOW, "A racer can skip once only bots are running.")
                cycle.end_race(referee, now)
            case to_server.Restart():
                self._restart(seat, now)
            case to_server.ChooseLook():
                self._check_between_races()
                if not self._roster.give_look(seat, message.look):
                    raise Refused(ErrorCode.NOT_NOW, "Somebody else here has that look.")
            case to_server.Say():
                if not cycle.setup.settings.room.chat:
                    raise Refused(ErrorCode.CHAT_OFF, "The room's owner has turned chat off.")
                self._members.moderation.check_not_muted(seat)
                cycle.chat.say(seat, message.text, referee, now)
            case to_server.Rename():
                self._check_between_races()
                self._members.moderation.check_not_muted(seat)
                seat.name = self._roster.free_name(message.name, seat)
            case to_server.Sit():
                self._check_between_races()
                self._members.admission.sit(seat, cycle.setup.settings.room, watch=message.watch)
            case to_server.Begin():
                self._begin(seat, now)
            case to_server.Amend():
                self._amend(seat, message.settings, now)
            case _:
                self._roles.check_owner(seat, now)
                self._handle_owner_command(message)

    def _handle_owner_command(self, message: to_server.ToServer) -> None:
        cycle, moderation = self._cycle, self._members.moderation
        match message:
            case to_server.Remove():
                self._remove(self._other_player(message.id))
            case to_server.Readmit():
                moderation.readmit(message.id)
                self._resend_cup_table()
            case to_server.Mute(muted=True):
                moderation.mute(self._other_player(message.id))
            case to_server.Mute():
                moderation.unmute(self._other_player(message.id))
            case to_server.HandOver():
                self._roles.hand_over(self._other_player(message.id))
            case to_server.ClearChat():
                cycle.chat.clear()
            case to_server.CloseRoom():
                # A race runs to its end first, or closing would be a way out of losing it.
                deadline = cycle.stop.deadline if cycle.stop else math.inf
                cycle.stop = Stop(deadline, _CLOSED, is_kept=False)

    def _begin(self, seat: Seat, now: float) -> None:
        self._roles.check_host(seat, now)
        self._check_between_races()
        if self._cycle.stop:
            raise Refused(ErrorCode.NOT_NOW, "The server is restarting: wait a moment.")
        if not self._roster.present_racers():
            raise Refused(ErrorCode.NOT_NOW, "There is nobody to race yet.")
        self._cycle.count_down(now)

    def _restart(self, seat: Seat, now: float) -> None:
        """One key does this at any moment, so pressing it again or too late is no error."""
        cycle, referee = self._cycle, self._cycle.referee
        is_alone = [it for it in self._roster.racers() if not it.bot] == [seat]
        if referee and referee.may_be_skipped_by(seat.id, now) and is_alone:
            cycle.end_race(referee, now)  # They have finished, and that result is kept.
            seat.ready = True
        elif referee is None and is_alone:
            seat.ready = not isinstance(cycle.phase, Countdown)
        elif not (referee and referee.is_only_person(seat.id) and seat.is_present) or cycle.stop:
            raise Refused(ErrorCode.NOT_NOW, "You can restart a race only if nobody else is in it.")
        elif cycle.scoreboard.is_in_cup or cycle.daily_tries.counting():
            raise Refused(ErrorCode.NOT_NOW, "This race counts, so it can't be restarted.")
        else:
            cycle.restart(referee.race_id, now)

    def _amend(self, seat: Seat, changes: dict[str, object], now: float) -> None:
        cycle, before = self._cycle, self._cycle.setup.settings
        self._roles.check_host(seat, now)
        phase = self._check_between_races()
        after = cycle.setup.amended(changes)
        # Only a new room can be for the daily maze, so only the owner may switch away from it.
        if after.room != before.room or (cycle.setup.daily and after.source != before.source):
            self._roles.check_owner(seat, now)
        if after.room.max_racers < len(self._roster.racers()):
            raise Refused(
                ErrorCode.BAD_SETTINGS, "There are already more racers than that in the room."
            )
        is_seed_wanted = changes.get("seed", before.flat.seed) is not None
        if is_seed_wanted and after.flat.seed is None and after.rules.hides_seed:
            cycle.outbox.tell(seat.id, _SEED_DROPPED)
        cycle.setup.change_to(after)
        if after != before and cycle.scoreboard.is_in_cup:
            cycle.scoreboard.resize_cup(after.rules.rounds)
            phase.starts_at = math.inf  # Everyone gets the whole break to see what has changed.
        if after.source != before.source and cycle.setup.daily:
            cycle.daily_tries.tell(self._roster.connected())

    def _remove(self, seat: Seat) -> None:
        if seat.level:
            self._check_between_races()
            self._roster.remove(seat)
            setup = self._cycle.setup
            setup.change_to(setup.amended({"bots": len(self._roster.bots())}))
            return
        tabs = self._roster.seats_of(seat.person)
        self._members.moderation.bar(tabs)
        for tab in tabs:
            self._members.admission.release(tab)
            self._cycle.outbox.add(Dismiss(tab.id, _REMOVED))
        self._resend_cup_table()

    def _resend_cup_table(self) -> None:
        if self._cycle.scoreboard.cup:
            self._cycle.announcer.resend_results(self._cycle.phase, self._roster.connected())

    def _other_player(self, who: int) -> Seat:
        seat = self._roster.by_id.get(who)
        if seat is None or self._roles.is_owner(seat):
            raise Refused(ErrorCode.NO_PLAYER, "There is no such other player here.")
        return seat

    def _check_between_races(self) -> BetweenRaces:
        if not isinstance(self._cycle.phase, BetweenRaces):
            raise Refused(ErrorCode.NOT_NOW, "That has to wait until this race is over.")
        return self._cycle.phase
