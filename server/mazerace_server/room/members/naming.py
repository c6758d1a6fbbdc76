"""Who decides a player's name: the player, the room's owner, or the server's deal."""

from collections.abc import Iterable
from random import Random

from mazerace.made_up_names import made_up_name
from mazerace.settings.groups import RoomOptions
from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.room.members.moderation import Moderation
from mazerace_server.room.members.roster import Roster
from mazerace_server.room.members.seat import Seat, forget_oldest
from mazerace_server.room.rulings import Ruling


class Naming:
    """A method that is given a name raises Refused if it won't do."""

    def __init__(
        self,
        dealt: dict[str, str],
        from_owner: dict[str, str],
        roster: Roster,
        moderation: Moderation,
    ) -> None:
        """Both are by person, so that neither leaving nor another tab gets rid of the name."""
        self.dealt = dict(dealt)
        self.from_owner = dict(from_owner)
        self._roster = roster
        self._moderation = moderation
        self._random = Random()

    def on_joining(
        self, person: str, typed: str, options: RoomOptions, seat: Seat | None = None
    ) -> str:
        if person in self.from_owner:
            name = self.from_owner[person]
        elif options.names == "given":
            name = self.dealt.get(person) or self._unused_name()
        else:
            name = self._moderation.muted.get(person) or typed
        return self._roster.free_name(name, seat)

    def note_seated(self, seat: Seat, options: RoomOptions) -> None:
        if options.names == "given":
            self.dealt.setdefault(seat.person, seat.name)
            forget_oldest(self.dealt)

    def rename_self(self, seat: Seat, typed: str, options: RoomOptions) -> None:
        self._moderation.check_not_muted(seat)
        if options.names == "given" or seat.person in self.from_owner:
            raise Refused(ErrorCode.NAME_GIVEN, "Only the room's owner can change your name.")
        seat.name = self._roster.free_name(typed, seat)

    def rename_by_owner(self, person: str, typed: str) -> dict[str, str]:
        """Returns the new names by identity, which differs for each of the player's tabs."""
        tabs = self._roster.seats_of(person)
        self.from_owner[person] = name = self._roster.free_name(typed, tabs[0] if tabs else None)
        forget_oldest(self.from_owner)
        for tab in tabs:
            tab.name = self._roster.free_name(name, tab)
        return {person: name} | {tab.identity: tab.name for tab in tabs}

    def deal_to_everybody(self, without_seats: Iterable[str]) -> dict[str, str]:
        """Also to these identities, which the room still shows. Returns the names by identity."""
        self.dealt.clear()
        seats = [seat for seat in self._roster.players() if seat.person not in self.from_owner]
        for seat in seats:
            seat.name = self._roster.free_name(self._deal(seat.person), seat)
            if self._moderation.is_muted(seat):
                self._moderation.mute(seat)  # This is now the name that they must keep.
        names = {who: self._deal(who) for who in without_seats if who not in self.from_owner}
        return names | {seat.identity: seat.name for seat in seats}

    def name_for_boards(self, person: str, options: RoomOptions) -> str | None:
        """For a player who didn't choose their name here: one to use if they have none on record.

        Otherwise a room's owner could write anything beside a stranger's rating.
        """
        if person not in self.from_owner and options.names == "typed":
            return None
        return self.dealt.get(person) or made_up_name(self._random)

    def erase(self, ruling: Ruling) -> None:
        for names in (self.dealt, self.from_owner):
            for person in [it for it, name in names.items() if ruling.erases(it, name)]:
                del names[person]

    def _deal(self, person: str) -> str:
        self.dealt[person] = name = self.dealt.get(person) or self._unused_name()
        forget_oldest(self.dealt)
        return name

    def _unused_name(self) -> str:
        """There are over twice as many names as a room remembers players."""
        used = set(self.dealt.values())
        while (name := made_up_name(self._random)) in used:
            pass
        return name
