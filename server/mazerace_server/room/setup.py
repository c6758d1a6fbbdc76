"""The settings that a room races by, and the checks on changing them."""

import msgspec

from mazerace.maze import MazeError
from mazerace.racing.course import DAILY, MIN_ROUTE, Course
from mazerace.racing.settings import SEEDS, RoomRequest, Settings
from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.room.seats import Seats

_FIRST_RELEASE_SETTINGS = frozenset({
    "width", "height", "algorithm", "seed", "loops", "density", "share", "pace", "hints",
    "countdown", "time_limit", "fog", "max_racers", "public", "daily", "own_maze",
})  # fmt: skip


class Setup:
    def __init__(self, settings: Settings, own_course: Course | None) -> None:
        """Raises Refused."""
        self.own_course = own_course
        self.settings = agreed(settings, own_course)
        self._races_on_seed = 0

    def configure(self, given: dict[str, object], seats: Seats) -> None:
        """Start from the defaults, but keep what a client of the first release can't know of."""
        defaults = msgspec.to_builtins(Settings())
        changes = {name: defaults[name] for name in _FIRST_RELEASE_SETTINGS} | given
        if self.settings.fog and changes["seed"] is None:
            del changes["seed"]  # null is all that the client was shown
        self.amend(changes, seats)

    def amend(self, changes: dict[str, object], seats: Seats) -> None:
        """Raises Refused."""
        before = self.settings
        wanted = msgspec.convert(msgspec.to_builtins(before) | changes, Settings)
        _check_change(before, wanted, seats)
        self.settings = agreed(wanted, self.own_course)
        if wanted.seed != before.seed:
            self._races_on_seed = 0

    def next_race(self) -> Settings:
        """With that race's own seed: a chosen one counts up from race to race."""
        chosen = self.settings.seed
        if chosen is None or self.settings.own_maze:
            return self.settings.but(seed=None)
        return self.settings.but(seed=(chosen + self._races_on_seed) % SEEDS)

    def race_began(self) -> None:
        self._races_on_seed += 1


def agreed(settings: Settings, own_course: Course | None) -> Settings:
    """The settings as the room will really use them. Raises Refused."""
    if settings.daily:
        # Everyone on a day's board races by the same rules.
        return DAILY.but(
            countdown=settings.countdown, public=settings.public, max_racers=settings.max_racers
        )
    if settings.own_maze:
        if own_course is None:
            raise Refused(ErrorCode.BAD_SETTINGS, "This room was not made with a maze of its own.")
        return settings.but(
            width=max(3, own_course.maze.width), height=max(3, own_course.maze.height)
        )
    settings = settings.rounded()
    if (settings.width - 3) + (settings.height - 3) < MIN_ROUTE:
        raise Refused(ErrorCode.BAD_SETTINGS, "That maze is too small to race: try at least 5×5.")
    return settings


def _check_change(before: Settings, after: Settings, seats: Seats) -> None:
    if after.max_racers < len(seats.racers()):
        raise Refused(
            ErrorCode.BAD_SETTINGS, "There are already more racers than that in the room."
        )
    if after.daily and not before.daily:
        # That would use up the one attempt of players who came for something else.
        raise Refused(ErrorCode.BAD_SETTINGS, "Only a new room can be for the daily maze.")


def own_course_of(request: RoomRequest) -> Course | None:
    try:
        return Course.on(request.maze.to_maze()) if request.maze else None
    except MazeError as error:
        raise Refused(ErrorCode.BAD_MAZE, str(error)) from None
