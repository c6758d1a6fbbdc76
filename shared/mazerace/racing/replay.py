"""The replay file: a race's maze, settings and timed inputs, with the results they gave."""

import codecs
import heapq
import math
from collections.abc import Iterable
from datetime import date, datetime
from itertools import accumulate, repeat
from operator import itemgetter
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct

from mazerace.grid import DIRECTION_OF, Direction, MazeError
from mazerace.maze_data import MazeData
from mazerace.racing.course import Course
from mazerace.racing.race import Entrant, Race
from mazerace.racing.rules import MOST_STEPS
from mazerace.racing.run import Run, Standing
from mazerace.settings.flat import FlatSettings
from mazerace.settings.groups import MAX_RACERS

VERSION = 3
"""Version 1 is the same without pieces, and version 2 with only checkpoints."""
MAX_REPLAY_BYTES = 32_000_000

# Decoded, a value takes up to thirty times its size in the file, so values are counted first.
_MOST_VALUES = MOST_STEPS + 200_000
_MOST_QUOTES_AND_BRACKETS = 100_000
"""Enough for the most racers on the largest maze, with ice on every tile."""
_SPARE_STEPS = 3
"""A racer starts with two steps saved up, and the time limit is rounded."""

_Input = tuple[int, int, Direction | None]
"""A time, a racer, and a step's direction or None for a hint."""

RaceId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]


class ReplayError(ValueError):
    """A replay can't be read. The message is fit to show a user."""


class _Header(Struct, frozen=True, kw_only=True):
    format: Literal["mazerace-replay"]
    version: Annotated[int, Meta(ge=1)]


class Replay(_Header, frozen=True, kw_only=True):
    race: RaceId
    finished_at: Annotated[datetime, Meta(tz=True)]
    day: date | None = None
    settings: FlatSettings
    maze: MazeData
    runs: Annotated[list[Run], Meta(min_length=1, max_length=MAX_RACERS)]
    standings: Annotated[list[Standing], Meta(min_length=1, max_length=MAX_RACERS)]

    def __post_init__(self) -> None:
        ids = sorted({run.id for run in self.runs})
        if len(ids) != len(self.runs) or ids != sorted(entry.id for entry in self.standings):
            raise ValueError("every racer needs one run and one standing")

    @classmethod
    def of(cls, race: Race, settings: FlatSettings, race_id: str, finished_at: datetime) -> Self:
        return cls(
            format="mazerace-replay",
            version=VERSION,
            race=race_id,
            finished_at=finished_at,
            day=race.course.day,
            settings=settings.shown(),
            maze=MazeData.of(race.course.maze),
            runs=[racer.run() for racer in race.racers.values()],
            standings=race.standings(),
        )

    def encode(self) -> bytes:
        return msgspec.json.encode(self) + b"\n"

    def course(self) -> Course:
        return Course.on(self.maze.to_maze(), self.day)

    def run_of(self, who: int) -> Run:
        return next(run for run in self.runs if run.id == who)


def read_replay(data: bytes) -> Replay:
    if len(data) > MAX_REPLAY_BYTES:
        raise ReplayError(f"The replay is over the limit of {MAX_REPLAY_BYTES // 1_000_000} MB.")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        version = msgspec.json.decode(data, type=_Header).version
        if version <= VERSION:
            _check_value_counts(data)
            replay = msgspec.json.decode(data, type=Replay)
            _check_step_counts(replay)
            replay.settings.check_suits(replay.course().maze.pieces)
            return replay
    except (msgspec.DecodeError, UnicodeError, RecursionError, MazeError) as error:
        reason = "it is not text" if isinstance(error, UnicodeError) else str(error).rstrip(".")
        raise ReplayError(f"This is a damaged replay, or not a replay at all: {reason}.") from None
    raise ReplayError(
        f"This replay is in format {version}, and this Maze Race reads up to {VERSION}: upgrade it."
    )


def _check_value_counts(data: bytes) -> None:
    quotes_and_brackets = sum(map(data.count, (b'"', b"[", b"{")))
    if data.count(b",") > _MOST_VALUES or quotes_and_brackets > _MOST_QUOTES_AND_BRACKETS:
        raise ReplayError("This replay holds more than any race could have made.")


def _check_step_counts(replay: Replay) -> None:
    most = math.ceil(replay.settings.pace * replay.settings.time_limit) + _SPARE_STEPS
    for run in replay.runs:
        if len(run.route) > most:
            raise ReplayError(
                f"No race could have made this replay: {run.name} takes {len(run.route):,} steps, "
                "which is more than its pace and time limit allow."
            )


def disputes(replay: Replay) -> list[str]:
    """Run the inputs through the rules again. Returns a sentence for each disagreement."""
    runs = {run.id: run for run in replay.runs}
    entrants = (Entrant(it.id, it.name, it.bot, it.look, it.team) for it in replay.runs)
    race = Race(replay.course(), replay.settings, entrants)
    first_faults: dict[int, str] = {}
    for at_ms, who, direction in _inputs(replay):
        if direction is None:
            fault = None if race.hint(who, at_ms) else "hint is not allowed"
        else:
            refusal = race.step(who, direction, at_ms, runs[who].lag_ms)
            fault = f"step is refused ({refusal})" if refusal else None
        if fault and who not in first_faults:
            first_faults[who] = f"At {at_ms / 1000:.3f} s, {runs[who].name}'s {fault}."

    found = list(first_faults.values())
    claims = {standing.id: standing for standing in replay.standings}
    for real in race.standings():
        for field, value in msgspec.structs.asdict(real).items():
            if (claimed := getattr(claims[real.id], field)) != value:
                found.append(f"{real.name}'s {field} is given as {claimed}, but should be {value}.")
    return found


def _inputs(replay: Replay) -> Iterable[_Input]:
    """Everyone's inputs in order of time, a racer's hints first where times are equal.

    They are merged as they are needed, because a list of millions would fill the memory.
    """
    streams: list[Iterable[_Input]] = []
    for run in replay.runs:
        streams.append(zip(sorted(run.hints_at_ms), repeat(run.id), repeat(None)))
        directions = map(DIRECTION_OF.__getitem__, run.route)
        streams.append(zip(accumulate(run.gaps_ms), repeat(run.id), directions))
    return heapq.merge(*streams, key=itemgetter(0))
