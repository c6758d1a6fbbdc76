"""Random events in a room, with the rules checked after each."""

import contextlib
from random import Random

from mazerace.grid import Direction, direction_to
from mazerace.racing.replay import disputes
from mazerace.wire import to_server
from mazerace.wire.to_client import Chat, Collected, Results, Reveal, Start, Tick, Welcome
from mazerace_server.refused import Refused
from mazerace_server.room.bot_seats import Quota
from mazerace_server.room.cup import POINTS
from mazerace_server.room.members.seat import Presence
from mazerace_server.room.phases import Saving
from tests.support.mazes import in_sight, replay_of
from tests.support.table import Table


class Simulation(Table):
    def __init__(self, seed):
        self.random = random = Random(seed)
        super().__init__(None, Quota(random.choice([1, 9])), **self._some_settings())
        self.disk_works = random.random() < 0.8
        self.tokens = {}
        self.speaker = None
        self.orders = []
        self.began_at = 0.0
        self.verified = 0
        self.cups = []
        self.restarts = 0
        self.latest_race = None

    def run(self, events):
        for _ in range(events):
            if self.room.is_closed:
                return
            self.random_event()
            self.check()

    def random_event(self):
        random, connected = self.random, self.room.roster.audience
        roll = random.random()
        if self.orders and roll < 0.3:
            super().answer(self.orders.pop(0))
        elif roll > 0.995 and not isinstance(self.room.cycle.phase, Saving):
            self._restart()
        elif not connected or roll > 0.96:
            self._arrive()
        elif roll > 0.94:
            self.drop(random.choice(connected), on_purpose=random.random() < 0.5)
        elif roll > 0.935:
            self.set_presence(
                random.choice(connected), random.choice([Presence.SILENT, Presence.PRESENT])
            )
        elif roll > 0.92:
            self.room.note_round_trip(random.choice(connected), random.choice([0, 90, 250, 900]))
        elif roll > 0.7:
            self.wait(random.choice([0.01, 0.05, 0.1, 0.3] * 12 + [5, 45, 70]))
        else:
            who = random.choice(connected)
            if not self.room.roster.by_id[who].is_present:
                self.set_presence(who, Presence.PRESENT)
            self.send(who, self.some_message(who))

    def answer(self, order):
        """Mazes and saves take a while, and the room must cope with what happens meanwhile."""
        self.orders.append(order)

    def some_message(self, who):
        random, referee = self.random, self.room.cycle.referee
        if random.random() < 0.75:
            self.seqs[who] += 1
            seq = max(1, self.seqs[who] + random.choice([0] * 8 + [-1, -3, 2]))
            way, racer, onward = random.choice(list(Direction)), None, None
            if referee and (racer := referee.race.racers.get(who)) and random.random() < 0.8:
                onward = next(referee.race.course.steps_left.ahead(racer.state), None)
                way = direction_to(racer.state.tile, onward) if onward else way
            if random.random() < 0.8:
                return to_server.Move(seq, way)
            rest = "".join(random.choices("UDLR", k=random.randrange(4)))
            if referee and racer and onward:
                tiles = [racer.state.tile, *referee.race.course.steps_left.ahead(racer.state)]
                rest = referee.race.course.movement.route_of(tiles)[: random.randrange(12)] + rest
            return to_server.Dash(seq, rest)
        others = [to_server.AskHint(), to_server.Ping(), to_server.Skip(), to_server.Begin()]
        others += [to_server.ClearChat(), to_server.Ready(False), to_server.Join(1, "again")]
        others += [to_server.Amend(self._some_settings())]
        others += [
            order(random.randrange(20))
            for order in (to_server.Remove, to_server.Mute, to_server.HandOver, to_server.Readmit)
        ]
        others += [to_server.Say(f"from {who}"), to_server.Sit(random.random() < 0.3)]
        others += [to_server.Rename(random.choice(["Ada", "Snail", "Cy"]))]
        others += [to_server.Rename("Ada", random.randrange(20)), to_server.Restart()]
        others += [to_server.SetTeam(random.randrange(20), random.randrange(3))]
        others += [to_server.AskHint(self.seqs[who] + 2), to_server.EndRace()]
        return random.choice([to_server.Ready()] * 10 + others)

    def deliver(self, who, message):
        room = self.room
        assert who in room.roster.audience or message.fatal, "sent to someone who isn't there"
        super().deliver(who, message)
        if isinstance(message, Welcome):
            assert message.you == who
            self.tokens[who] = message.token
        if isinstance(message, Start):
            self.began_at = self.now - message.elapsed_ms / 1000
            self.latest_race, self.hides_rivals = room.cycle.race, message.rivals_hidden
            assert (message.maze.rows is None) == bool(self.latest_race.rules.fog)
        if isinstance(message, Tick | Reveal | Collected) and self.latest_race.rules.fog:
            self._check_fog(who, message)
        if isinstance(message, Tick | Collected) and self.hides_rivals:
            told_of = [it[0] for it in message.racers] if type(message) is Tick else [message.id]
            assert set(told_of) <= {who}
        is_running = room.cycle.referee is not None
        if isinstance(message, Chat) and room.setup.settings.flat.fog and is_running:
            self._check_coaching(who, message)
        if isinstance(message, Results) and message.cup:
            self._check_points(message)

    def send(self, who, message):
        self.speaker = who if isinstance(message, to_server.Say) else None
        super().send(who, message)
        self.speaker = None

    def check(self):
        room, seats, settings = self.room, self.room.roster, self.room.setup.settings.flat
        if room.is_closed:
            assert self.quota.held == 0
            return
        assert self.quota.held == (len(seats.bots()) if seats.audience else 0) <= settings.bots
        assert not seats.bots() or seats.players()
        assert len(seats.racers() + seats.bots()) <= settings.max_racers or not seats.audience
        assert len({seat.name for seat in seats}) == len(seats.by_id)
        assert len({seat.identity for seat in seats.racers()}) == len(seats.racers())
        host, roles = room.members.roles.host(self.now), room.members.roles
        assert host is None or not (host.has_left or host.level or (host.bot and host.watching))
        if any(roles.is_owner(seat) and seat.is_present for seat in seats):
            assert roles.is_owner(host) and not room.members.moderation.is_muted(host)
        assert not any(seat.person in room.members.moderation.barred() for seat in seats)
        assert self.stored == room.snapshot()
        assert room.is_closed or self.orders or room.wake_at < float("inf"), (
            "it would wait for ever"
        )
        if room.cycle.referee:
            race = room.cycle.referee.race
            for racer in race.racers.values():
                assert not race.course.maze.is_wall(racer.state.tile)
                allowed = 2 + race.rules.pace * (self.now - self.began_at + 0.002)
                is_hurried = room.cycle.referee._skipped_ms and racer.entrant.bot
                assert len(racer.route) <= allowed or is_hurried
                assert len(racer.hints_at_ms) <= race.rules.hints
                been = race.course.movement.path_of(racer.route.decode())
                maze = race.course.maze
                is_done = racer.state.tile == maze.goal and set(maze.checkpoints) <= set(been)
                assert (racer.time_ms is not None) == is_done
        for race in self.saved[self.verified :]:
            assert disputes(replay_of(race)) == []
            assert all(0 <= standing.score <= 1000 for standing in race.standings())
            self.verified += 1

    def _restart(self):
        def what_is_kept():
            seats = [it for it in self.room.roster if not (it.has_left or it.level)]
            players = [
                (it.id, it.name, it.watching, self.room.scoreboard.wins[it.identity])
                for it in seats
            ]
            table = self.room.scoreboard.latest_table()
            return players, self.room.members.roles.owner, self.room.setup.settings, table

        before, present = what_is_kept(), list(self.room.roster.audience)
        stored = self.restart()
        assert what_is_kept() == before
        assert not any(token.encode() in stored for token in self.tokens.values())
        self.orders.clear()
        self.restarts += 1
        for who in present:
            if self.random.random() < 0.9:
                assert self.come_back(who) == who

    def _check_coaching(self, who, line):
        racers = self.room.cycle.referee.race.racers
        if self.speaker and who in racers and who != line.id:
            assert line.id in racers and racers[line.id].time_ms is None

    def _check_points(self, results):
        """The table holds just the points that this cup's races gave out."""
        ranks = self.saved[-1].ranks()
        earned = [(*POINTS, *[1] * 64)[ranks[it.id] - 1] for it in results.standings if it.finished]
        if results.cup.round == 1 and not (self.cups and results.race in self.cups[-1]):
            self.cups.append({})
        rounds = self.cups[-1]
        rounds[results.race] = sum(earned)
        points = [row.points for row in results.cup.table]
        # Removed players, and bots that have gone, are left out of the table.
        raced = {
            it.name for race in self.saved[-len(rounds) :] for it in race.standings() if it.bot
        }
        has_every_bot = raced <= {row.name for row in results.cup.table if row.bot}
        is_whole = has_every_bot and not self.room.members.moderation.removals
        if is_whole:
            assert sum(points) == sum(rounds.values())
        else:
            assert sum(points) <= sum(rounds.values())
        assert points == sorted(points, reverse=True)
        assert len({row.name for row in results.cup.table}) == len(points)
        assert len(rounds) == results.cup.round <= results.cup.rounds

    def _check_fog(self, who, message):
        race = self.latest_race
        if who not in race.racers or race.racers[who].time_ms is not None:
            return
        maze, radius, racer = race.course.maze, race.rules.fog, race.racers[who]
        if isinstance(message, Collected):
            assert message.id == who
        elif isinstance(message, Tick):
            assert not message.left
            shown = {(row, col) for _, row, col, _ in message.racers}
            assert shown <= in_sight(maze, radius, racer.state.tile)
        else:
            been = set(race.course.movement.path_of(racer.route.decode()))
            seen = in_sight(maze, radius, *been)
            assert {(row, col) for row, col, _ in message.tiles} <= seen

    def _arrive(self):
        random = self.random
        token = random.choice([None, "stale", *list(self.tokens.values())[-4:]])
        key = random.choice([None, None, "a" * 16, "b" * 16])
        watch, bot = random.random() < 0.15, random.random() < 0.15
        with contextlib.suppress(Refused):
            who = self.join(
                random.choice(["Ada", "ada", "Bob", ""]),
                token=token,
                watch=watch,
                bot=bot,
                key=key,
            )
            self.room.note_round_trip(who, random.randrange(600))

    def _some_settings(self):
        choose = self.random.choice
        return {
            "width": choose([5, 7, 9]),
            "height": choose([5, 7]),
            "difficulty": choose([None, "easy", "hard"]),
            "checkpoints": choose([0, 0, 0, 2]),
            "bots": choose([0, 0, 1, 3]),
            "rounds": choose([1, 1, 2, 5]),
            "vary": choose([False] * 9 + [True]),
            "loops": choose([0, 1]),
            "pace": choose([1, 7.5, 15, 30]),
            "fog": choose([None, None, 1, 3]),
            "countdown": choose([0, 0.2]),
            "time_limit": choose([2, 600]),
            "max_racers": choose([2, 4]),
            "rivals": choose(["shown", "shown", "hidden"]),
            "teams": choose([0, 0, 0, 2]),
            "names": choose(["typed"] * 4 + ["given"]),
        }
