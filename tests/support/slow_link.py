"""The client's real runner against a room, on a fake clock, with a round trip between them."""

from collections import deque

from mazerace.racing.course import Course
from mazerace.wire.to_client import Rejected, Start
from mazerace_client.core.race.race_state import RaceState
from tests.support.mazes import directions
from tests.support.table import Table


def time_in_fog(maze, radius, round_trip, think=0.0):
    """Runs the shortest path, a press at each junction, and returns the race as saved."""
    table = Table(None, fog=radius)
    table.course = Course.on(maze)
    (you,) = table.race("Ada")
    table.room.note_round_trip(you, round(round_trip * 1000))
    turns = dict(zip(path := table.course.steps_left.path(), directions(path), strict=False))
    inbox, upward, downward = table.inboxes[you], deque(), deque()
    race, press_at = None, None
    while not table.saved:
        downward += [(table.now + round_trip / 2, message) for message in inbox]
        inbox.clear()
        while downward and downward[0][0] <= table.now:
            message = downward.popleft()[1]
            assert not isinstance(message, Rejected)
            if isinstance(message, Start):
                race = RaceState(message, you, table.now, one_step=False)
            elif race:
                race.apply(message, table.now)
        if race:
            if not race.runner.busy and race.runner.position in turns:
                press_at = press_at or table.now + think
                if table.now >= press_at:
                    press_at = race.runner.press(turns[race.runner.position], table.now)
            upward += [(table.now + round_trip / 2, move) for move in race.advance(table.now)]
        while upward and upward[0][0] <= table.now:
            table.send(you, upward.popleft()[1])
        table.wait(0.002)
    return table.saved[0]
