"""A room on a fake clock, with a shell that only takes notes."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from mazerace.racing.course import Course
from mazerace.racing.settings import Settings
from mazerace.wire import to_server
from mazerace.wire.api import key_hash
from mazerace.wire.codec import decode, encode
from mazerace.wire.features import FEATURES
from mazerace.wire.to_client import DECODER, RoomState, Welcome
from mazerace.wire.to_server import Join, Move, Ready
from mazerace_server.maze_maker import course_for
from mazerace_server.room.bot_seats import Quota
from mazerace_server.room.effects import Dismiss, MakeCourse, SaveRace, Send
from mazerace_server.room.room import Room
from mazerace_server.room.setup import Setup
from mazerace_server.room.snapshot import read_snapshot
from tests.support import first_release
from tests.support.mazes import FORK, WAYS, maze_of


class Table:
    def __init__(self, drawing=FORK, quota=None, is_quick=False, maker=None, **settings):
        self.quota = quota or Quota()
        self.now, self.today = 0.0, date(2026, 12, 26)
        self.course = Course.on(maze_of(drawing)) if drawing else None
        self.room = Room(
            "ACDEFH",
            Setup(Settings(**{"countdown": 0} | settings), None, lambda: self.today),
            self.quota,
            self.now,
            is_quick=is_quick,
            maker=maker and key_hash(maker),
        )
        self.inboxes = defaultdict(list)
        self.seqs = defaultdict(int)
        self.saved = []
        self.disk_works = True

    def join(self, name="Ada", **fields):
        who, effects = self.room.join(Join(1, name, **{"features": FEATURES} | fields), self.now)
        self.carry_out(effects)
        return who

    def race(self, *names):
        racers = [self.join(name) for name in names]
        for who in racers:
            self.send(who, Ready())
        return racers

    def send(self, who, message):
        message = decode(encode(message), to_server.DECODER)
        self.carry_out(self.room.receive(who, message, self.now))

    def step(self, who, letter):
        self.seqs[who] += 1
        self.send(who, Move(self.seqs[who], WAYS[letter]))

    def walk(self, who, route, gap=0.1):
        for letter in route:
            self.wait(gap)
            self.step(who, letter)

    def drop(self, who, on_purpose=False):
        self.carry_out(self.room.disconnect(who, self.now, on_purpose=on_purpose))

    def restart(self):
        """As on another server, whose clock is another."""
        stored = encode(self.room.snapshot())
        self.room.close()
        self.now += 10_000
        self.room = Room.restore(read_snapshot(stored), lambda: self.today, self.quota, self.now)
        return stored

    def come_back(self, who):
        return self.join(token=self.token(who))

    def wait(self, seconds):
        until = self.now + seconds
        for _ in range(10_000):
            if self.room.wake_at > until:
                self.now = until
                return
            self.now = max(self.now, self.room.wake_at)
            self.carry_out(self.room.wake(self.now))
        raise AssertionError("the room never stops asking to be woken")

    def all(self, who, kind):
        return [message for message in self.inboxes[who] if isinstance(message, kind)]

    def last(self, who, kind):
        return self.all(who, kind)[-1]

    def token(self, who):
        return self.last(who, Welcome).token

    def state(self, who):
        """The room as `who` sees it, once pending news has gone out."""
        self.wait(0.06)
        return self.last(who, RoomState)

    def deliver(self, who, message):
        # Through JSON, so that a test sees just what a client would.
        self.inboxes[who].append(decode(data := encode(message), DECODER))
        first_release.check_understood(data)

    def carry_out(self, effects):
        answers = []
        for effect in effects:
            match effect:
                case Send():
                    for who in effect.to:
                        self.deliver(who, effect.message)
                case Dismiss():
                    self.deliver(effect.who, effect.error)
                case MakeCourse() | SaveRace():
                    answers.append(effect)
        for order in answers:
            self.answer(order)

    def answer(self, order):
        if isinstance(order, MakeCourse):
            self.seqs.clear()
            seed = len(self.saved) if order.settings.seed is None else order.settings.seed
            course = self.course or course_for(
                replace(order, settings=order.settings.but(seed=seed))
            )
            self.carry_out(self.room.course_made(course, self.now))
        else:
            self.saved.append(order.race)
            outcomes = [] if self.disk_works else None
            self.carry_out(self.room.race_saved(order.race.reviews(), outcomes, self.now))
