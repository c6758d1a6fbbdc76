"""All that the records need of a race, in a form that can wait on disk for the database.

A later release must read these files, so a new field needs a default.
"""

from datetime import datetime
from functools import reduce
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from mazerace.racing.replay import Replay
from mazerace.racing.review import Review
from mazerace.settings.kinds import kind_of
from mazerace.wire.api import RaceSummary
from mazerace_server.records.rooms import RoomWrite
from mazerace_server.room.effects import SaveRace
from mazerace_server.room.rulings import ERASED, Ruling


class Entry(Struct, frozen=True):
    """One racer's part, beyond what the replay holds."""

    key_hash: str | None
    rank: int
    choices: int
    right_choices: int
    is_daily_try: bool
    board_name: str | None = None
    """If they didn't choose their name in this race: one to use if they have none on record."""


class FinishedRace(Struct, frozen=True):
    replay: Replay
    kind: str
    shortest: int
    fingerprint: str
    is_rated: bool
    entries: dict[int, Entry]
    """By seat."""
    rulings_applied: int = 0
    room: RoomWrite | None = None
    """The room with this race counted, so that a result and its cup table commit together."""

    @classmethod
    def of(cls, order: SaveRace, reviews: dict[int, Review], finished_at: datetime) -> Self:
        race = order.race
        entries = {
            seat: Entry(
                key_hash=order.key_hashes.get(seat),
                rank=rank,
                choices=reviews[seat].choices,
                right_choices=reviews[seat].right_choices,
                is_daily_try=seat in order.daily_tries,
                board_name=order.board_names.get(seat),
            )
            for seat, rank in race.ranks().items()
        }
        return cls(
            replay=Replay.of(race, order.settings.flat, order.race_id, finished_at),
            kind=kind_of(order.settings.flat),
            shortest=race.course.shortest,
            fingerprint=race.course.maze.fingerprint(),
            is_rated=order.settings.is_rated,
            entries=entries,
        )

    def summary(self, rulings: list[Ruling]) -> RaceSummary:
        """`rulings` are all that there have been."""
        replay = reduce(FinishedRace.after, rulings[self.rulings_applied :], self).replay
        return RaceSummary(
            replay.race,
            replay.finished_at,
            replay.day,
            replay.settings,
            self.shortest,
            replay.standings,
        )

    def after(self, ruling: Ruling) -> Self:
        """Without a player who was erased while the race waited."""
        erased = {
            standing.id
            for standing in self.replay.standings
            if ruling.erases(self.entries[standing.id].key_hash or "", standing.name)
        }
        entries = self.entries | {it: replace(self.entries[it], key_hash=None) for it in erased}
        return replace(self, replay=with_erased(self.replay, erased), entries=entries)


def with_erased(replay: Replay, seats: set[int]) -> Replay:
    """It still verifies, since runs and standings change together."""
    runs = [replace(it, name=ERASED) if it.id in seats else it for it in replay.runs]
    standings = [replace(it, name=ERASED) if it.id in seats else it for it in replay.standings]
    return replace(replay, runs=runs, standings=standings)
