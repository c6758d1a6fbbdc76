"""The settings that a room races by, and the checks on changing them."""

from mazerace.maze import MazeError
from mazerace.racing.course import DAILY, MIN_ROUTE, Course
from mazerace.racing.settings import RoomRequest, Settings
from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused


class Setup:
    def __init__(self, settings: Settings, own_course: Course | None) -> None:
        """Raises Refused."""
        self.own_course = own_course
        self.settings = agreed(settings, own_course)

    def change(self, wanted: Settings, racers: int) -> None:
        """Raises Refused."""
        check_change(self.settings, wanted, racers)
        self.settings = agreed(wanted, self.own_course)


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


def check_change(before: Settings, after: Settings, racers: int) -> None:
    if after.max_racers < racers:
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
