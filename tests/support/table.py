"""A room on a fake clock, with a stand-in for the server that records the room's effects."""

from collections import defaultdict
from datetime import date

from mazerace.racing.course import Course, course_from
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import Generated
from mazerace.wire import to_server
from mazerace.wire.api import key_hash
from mazerace.wire.codec import decode, encode
from mazerace.wire.to_client import DECODER, Daily, RoomState, Welcome
from mazerace.wire.to_server import Join, Move, Ready
from mazerace_server.room.bot_seats import Quota
from mazerace_server.room.effects import (
    CheckDailyTries,
    CloseRoom,
    Dismiss,
    MakeCourse,
    ReturnDailyTries,
    SaveRace,
    Send,
    StoreRoom,
    Unsaved,
)
from mazerace_server.room.members.seat import Presence
from mazerace_server.room.room import Room
from mazerace_server.room.snapshot import RoomKind, Snapshot, StoredMembers, StoredSetup
from mazerace_server.room.snapshot_reading import read_snapshot
from tests.support.mazes import FORK, WAYS, maze_of


class Table:
    def __init__(self, drawing=FORK, quota=None, is_quick=False, maker=None, **settings):
        self.quota = quota or Quota()
        self.now, self.today = 0.0, date(2026, 12, 26)
        self.course = Course.on(maze_of(drawing)) if drawing else None
        kind = RoomKind.QUICK if is_quick else RoomKind.ORDINARY
        if maker:
            kind = RoomKind.PERMANENT
        self.stored = Snapshot(
            code="ACDEFH",
            setup=StoredSetup(FlatSettings(**{"countdown": 0} | settings)),
            members=StoredMembers(kind, maker and key_hash(maker)),
        )
        self.room = Room(self.stored, lambda: self.today, self.quota, self.now)
        self.inboxes = defaultdict(list)
        self.seqs = defaultdict(int)
        self.saved = []
        self.save_orders = []
        self.tries = {}
        self.disk_works = True
        self.is_kept = None

    @property
    def phase(self):
        return self.room.cycle.phase.name

    @property
    def race_running(self):
        return self.room.cycle.referee.race

    def join(self, name="Ada", **fields):
        who, effects = self.room.join(Join(1, name, **fields), self.now)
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
        self.set_presence(who, Presence.LEFT if on_purpose else Presence.DROPPED)

    def set_presence(self, who, presence):
        self.carry_out(self.room.set_presence(who, presence, self.now, self.now))

    def restart(self):
        """Restore the room from its snapshot, as a server with a different clock would."""
        stored = encode(self.stored)
        self.carry_out(self.room.abandon())
        self.now += 10_000
        self.room = Room(read_snapshot(stored), lambda: self.today, self.quota, self.now)
        self.wait(0)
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
        self.inboxes[who].append(decode(encode(message), DECODER))

    def carry_out(self, effects):
        answers = []
        for effect in effects:
            match effect:
                case Send():
                    for who in effect.to:
                        self.deliver(who, effect.message)
                case Dismiss():
                    self.deliver(effect.who, effect.error)
                case StoreRoom():
                    self.stored = effect.snapshot
                case CloseRoom():
                    self.is_kept = effect.is_kept
                case ReturnDailyTries():
                    self.tries = {
                        (day, key): race
                        for (day, key), race in self.tries.items()
                        if race != effect.race_id or key in effect.kept_key_hashes
                    }
                case MakeCourse() | SaveRace() | CheckDailyTries():
                    answers.append(effect)
        for order in answers:
            self.answer(order)

    def answer(self, order):
        if isinstance(order, MakeCourse):
            self.seqs.clear()
            source = order.source
            if isinstance(source, Generated) and source.settings.seed is None:
                source = Generated(source.settings.but(seed=len(self.saved)))
            course = self.course or course_from(source)
            self.carry_out(self.room.course_made(order.race_id, course, self.now))
        elif isinstance(order, CheckDailyTries):
            answers = {}
            for seat, key in order.key_hashes.items():
                if order.race_id:
                    self.tries.setdefault((order.day, key), order.race_id)
                answers[seat] = Daily(
                    order.day, self.tries.get((order.day, key)) == order.race_id, 0
                )
            self.carry_out(self.room.daily_tries_checked(order, answers, self.now))
        else:
            self.saved.append(order.race)
            self.save_orders.append(order)
            outcomes = [] if self.disk_works else Unsaved.WAITING
            self.carry_out(self.room.race_ended(order.race.reviews(), outcomes, self.now))
