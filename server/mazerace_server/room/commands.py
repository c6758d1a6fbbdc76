"""What players can ask of a room, apart from stepping, and who may ask it."""

import math

from mazerace.wire import to_server
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Error
from mazerace_server.refused import Refused
from mazerace_server.room.amending import amend
from mazerace_server.room.effects import Dismiss
from mazerace_server.room.members.members import Members
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.phases import Countdown, check_between_races
from mazerace_server.room.race_cycle import RaceCycle, Stop
from mazerace_server.room.renaming import FormerRacer, former_racers, show_new_names
from mazerace_server.room.snapshot import Removal

_REMOVED = Error(ErrorCode.REMOVED, "The room's owner has removed you.", fatal=True)
_CLOSED = Error(ErrorCode.CLOSED, "The owner has closed this room.", fatal=True)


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
                referee.hint(seat.id, message.seq, now)
            case to_server.Resync():
                if referee:  # Otherwise the race has just ended, and they are about to hear so.
                    referee.resync(seat, now)
            case to_server.Skip():
                if not (referee and referee.may_be_skipped_by(seat.id, now)):
                    raise Refused(ErrorCode.NOT_NOW, "A racer can skip once only bots are running.")
                cycle.end_race(referee, now)
            case to_server.Restart():
                self._restart(seat, now)
            case to_server.ChooseLook():
                check_between_races(self._cycle.phase)
                if not self._roster.give_look(seat, message.look):
                    raise Refused(ErrorCode.NOT_NOW, "Somebody else here has that look.")
            case to_server.Say():
                if not cycle.setup.settings.room.chat:
                    raise Refused(ErrorCode.CHAT_OFF, "The room's owner has turned chat off.")
                self._members.moderation.check_not_muted(seat)
                cycle.chat.say(seat, message.text, referee, now)
            case to_server.Rename(id=None):
                check_between_races(self._cycle.phase)
                self._members.naming.rename_self(seat, message.name, cycle.setup.settings.room)
            case to_server.Sit():
                check_between_races(self._cycle.phase)
                self._members.admission.sit(seat, cycle.setup.settings.room, watch=message.watch)
            case to_server.Begin():
                self._begin(seat, now)
            case to_server.Amend():
                amend(seat, message.settings, cycle, now)
            case _:
                self._roles.check_owner(seat, now)
                self._handle_owner_command(message, now)

    def _handle_owner_command(self, message: to_server.ToServer, now: float) -> None:
        cycle, moderation = self._cycle, self._members.moderation
        match message:
            case to_server.Remove():
                if former := former_racers(cycle).get(message.id):
                    self._remove_former(message.id, former)
                else:
                    self._remove(self._other_player(message.id), now)
            case to_server.Readmit():
                moderation.readmit(message.id)
                self._resend_results()
            case to_server.Mute(muted=True):
                moderation.mute(self._other_player(message.id))
            case to_server.Mute():
                moderation.unmute(self._other_player(message.id))
            case to_server.HandOver():
                self._roles.hand_over(self._other_player(message.id))
            case to_server.Rename(id=int(who)):
                former = former_racers(cycle).get(who)
                person = former.identity if former else self._player(who).person
                show_new_names(self._members.naming.rename_by_owner(person, message.name), cycle)
            case to_server.SetTeam():
                self._set_team(self._player(message.id), message.team)
            case to_server.EndRace():
                self._end_race(now)
            case to_server.ClearChat():
                cycle.chat.clear()
            case to_server.CloseRoom():
                # A race runs to its end first, or closing would be a way out of losing it.
                deadline = cycle.stop.deadline if cycle.stop else math.inf
                cycle.stop = Stop(deadline, _CLOSED, is_kept=False)

    def _begin(self, seat: Seat, now: float) -> None:
        self._roles.check_host(seat, now)
        check_between_races(self._cycle.phase)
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

    def _remove(self, seat: Seat, now: float) -> None:
        if seat.level:
            check_between_races(self._cycle.phase)
            self._roster.remove(seat)
            setup = self._cycle.setup
            setup.change_to(setup.amended({"bots": len(self._roster.bots())}))
            return
        tabs = self._roster.seats_of(seat.person)
        self._members.moderation.bar(tabs)
        for tab in tabs:
            if self._cycle.referee:
                self._cycle.referee.stop_dash(tab.id, now)
            self._members.admission.release(tab)
            self._cycle.outbox.add(Dismiss(tab.id, _REMOVED))
        self._resend_results()

    def _remove_former(self, seat_id: int, former: FormerRacer) -> None:
        moderation = self._members.moderation
        if former.identity == self._roles.owner or former.identity in moderation.barred():
            raise Refused(ErrorCode.NO_PLAYER, "There is no such other player here.")
        moderation.add(
            Removal(former.name, (seat_id,), former.identity, frozenset([former.identity]))
        )
        self._resend_results()

    def _set_team(self, seat: Seat, team: int) -> None:
        self._members.teams.move(seat, team, self._cycle.setup.settings.room.teams)
        if referee := self._cycle.referee:
            for tab in self._roster.seats_of(seat.person):
                referee.change_entrant(tab.id, team=self._members.teams.of(tab))

    def _end_race(self, now: float) -> None:
        cycle, referee = self._cycle, self._cycle.referee
        if referee is None:
            raise Refused(ErrorCode.NOT_NOW, "No race is running.")
        people = sum(not it.entrant.bot for it in referee.race.racers.values())
        if (referee.settings.is_rated and people > 1) or cycle.daily_tries.counting():
            raise Refused(
                ErrorCode.NOT_NOW, "This race counts for records, so it must run its course."
            )
        cycle.end_race(referee, now)

    def _player(self, who: int) -> Seat:
        seat = self._roster.by_id.get(who)
        if seat is None or seat.level:
            raise Refused(ErrorCode.NO_PLAYER, "There is no such player here.")
        return seat

    def _resend_results(self) -> None:
        self._cycle.announcer.resend_results(self._cycle.phase, self._roster.connected())

    def _other_player(self, who: int) -> Seat:
        seat = self._roster.by_id.get(who)
        if seat is None or self._roles.is_owner(seat):
            raise Refused(ErrorCode.NO_PLAYER, "There is no such other player here.")
        return seat
