"""Which team each racer is in. A team follows the person, so it is theirs when they come back."""

from collections import Counter

from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.room.members.roster import Roster
from mazerace_server.room.members.seat import Seat, forget_oldest


class Teams:
    def __init__(self, by_person: dict[str, int], roster: Roster) -> None:
        self.by_person = dict(by_person)
        self._roster = roster

    def of(self, seat: Seat) -> int | None:
        """A player's spare tab is in none, since standing idle would lower the team's mean."""
        return None if seat.watching or seat.is_spare_tab else self.by_person.get(seat.person)

    def sizes(self, teams: int) -> tuple[int, ...]:
        sizes = Counter(map(self.of, self._roster.racers()))
        return tuple(sizes[team] for team in range(teams))

    def deal_newcomers(self, teams: int) -> None:
        """Each joins the smallest team."""
        if not teams:
            return
        sizes = list(self.sizes(teams))
        for seat in self._roster.racers():
            # Taken out and put back, so that those with a seat are the last to be forgotten.
            team = self.by_person.pop(seat.person, None)
            if team is None:
                team = sizes.index(min(sizes))
                sizes[team] += 1
            self.by_person[seat.person] = team
        forget_oldest(self.by_person)

    def break_up(self) -> None:
        self.by_person.clear()

    def move(self, seat: Seat, team: int, teams: int) -> None:
        """Raises Refused."""
        if not 0 <= team < teams:
            raise Refused(ErrorCode.BAD_SETTINGS, "This room has no such team.")
        if seat.watching:
            raise Refused(ErrorCode.NO_PLAYER, "Only a racer can be in a team.")
        self.by_person[seat.person] = team
