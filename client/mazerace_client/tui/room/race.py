"""The race: the maze, with a line above and a line below."""

import math
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.timer import Timer

from mazerace.grid import Direction
from mazerace.wire.to_client import Start
from mazerace.wire.to_server import AskHint, Skip
from mazerace.words import clock, counted, seconds
from mazerace_client.core.race.keyboard import STREAM_GAP, Keyboard, Press
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.tui import palette, piece_looks, piece_status
from mazerace_client.tui.keys import direction_of
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, WARNING
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.room.race_view import RaceView
from mazerace_client.tui.standings_line import Entry, standings_line
from mazerace_client.tui.widgets.text_box import TextBox

_LAST_SECONDS = 30
# In columns, for what is held and why the racer has stopped.
_WIDE_ENOUGH_FOR_BOTH = 70
# Standings that changed with every step would be unreadable.
_STANDINGS_EVERY = 0.25


class RacePane(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "steer", "steer", key_display="←↑↓→", tooltip="steer; so do WASD and hjkl"),
        Binding("space", "hint", "hint (+3 s)", key_display="Space"),
        Binding("enter", "skip", "results now", key_display="Enter"),
        Binding("tab", "follow", "next racer", key_display="Tab"),
    ]
    ABOUT = (
        "You are @@ and the goal is the chequered flag. One press runs along the corridor, round "
        "its bends, to the next junction. Press while running to choose the next turn; the "
        "opposite way turns back at once. There is no need to hold a key."
    )
    _race: RaceState

    def __init__(self) -> None:
        super().__init__()
        self._view, self._standings = RaceView(), TextBox()
        self._clock, self._status = TextBox(id="clock"), TextBox(classes="fill")
        self._keyboard = Keyboard(one_step=False)
        self._timer: Timer | None = None
        self._start_shown: Start | None = None
        self._pressed: Direction | None = None
        self._standings_due = 0.0
        self._urgent_shown: object = None
        self._keys_shown: object = None

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield from (self._clock, self._status)
        yield from (self._view, self._standings)

    def about(self) -> str:
        rules = self.session.race.maze.pieces.rules() if self.session.race else {}
        lines = "\n".join(piece_looks.rule_line(*it).plain for it in rules.items())
        return "\n\n".join(filter(None, [self.ABOUT, lines, "The clock is still running!"]))

    def show(self, now: float) -> None:
        race = self.session.race
        assert race is not None
        if race.start is not self._start_shown:
            self._race, self._start_shown, self._pressed = race, race.start, None
            self._keyboard = Keyboard(one_step=self.session.one_step)
            self._view.begin(race)
        key_wanted = why_stopped = None
        if race.runner and race.running and not race.runner.busy:
            key_wanted = piece_status.key_wanted(race.movement, race.runner.state, self._pressed)
            why_stopped = piece_status.why_stopped(race.movement, race.runner.state, self._pressed)
        self._view.draw(now, self.session.players, self.local_player.plan.ghost, key_wanted)
        self._clock.show(Text(f" {clock(race.elapsed_ms(now))}", BOLD))
        collected = self._view.followed_state.collected
        urgent = self.session.caught_up, race.is_at_goal_too_early, collected, why_stopped
        if now >= self._standings_due or self._urgent_shown != urgent:
            self._urgent_shown = urgent
            self._standings_due = now + _STANDINGS_EVERY
            self._status.show(self._status_line(now, why_stopped))
            entries = self._entries(now)
            self._standings.show(
                standings_line(entries, self.size.width, ranked=not race.start.fog)
            )
            keys = race.running, self._only_bots_left()
            if keys != self._keys_shown:
                self._keys_shown = keys
                self.refresh_bindings()

    def on_key(self, event: events.Key) -> None:
        if direction := direction_of(event):
            event.stop()
            if self._timer:
                self._timer.stop()
            # The event's own time, because a busy screen may get to it late.
            self._press(self._keyboard.event(direction, event.time))
            if self._keyboard.held_back:
                self._timer = self.set_timer(
                    STREAM_GAP, lambda: self._press(self._keyboard.settle())
                )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        race = self.session.race
        if action == "skip":
            return self._only_bots_left()
        if action == "follow" and race and race.start.progress_only:
            return False
        return race is not None and race.running == (action in ("steer", "hint"))

    def action_hint(self) -> None:
        self.session.send(AskHint())

    def action_skip(self) -> None:
        self.session.send(Skip())

    def action_follow(self) -> None:
        self._view.follow_next()

    def _press(self, presses: list[Press]) -> None:
        for press in presses:
            self._pressed = press.direction
            self.session.press(press.direction, held=press.held)

    def _only_bots_left(self) -> bool:
        race, room = self.session.race, self.session.room
        if race is None or race.runner is None or room is None:
            return False
        has_client_bots = sum(player.bot for player in room.players) > room.settings.bots
        unfinished = set(race.start.racers) - race.times_ms.keys()
        running = [player for player in room.players if player.id in unfinished]
        return has_client_bots and bool(running) and all(player.bot for player in running)

    def _status_line(self, now: float, why_stopped: Text | None) -> Text:
        session, race = self.session, self._race
        if not session.caught_up:
            return Text("Reconnecting…", WARNING)
        collection = piece_status.collection(race.movement, self._view.followed_state)
        if race.start.progress_only:
            parts = [Text("Fog hides this race from you until the results", BOLD)]
        elif race.runner is None:
            parts = [Text("Watching" if session.is_watching else "Watching: you race next", BOLD)]
        elif race.is_at_goal_too_early:
            missing = counted(len(race.targets), "checkpoint")
            warning = f"Not yet! The goal counts once you have touched {missing} more."
            parts = [Text(warning, WARNING)]
        elif race.running:
            if why_stopped and self.size.width < _WIDE_ENOUGH_FOR_BOTH:
                collection = []
            parts = [*collection, why_stopped or Text(f"{counted(race.hints_left, 'hint')} left")]
        else:
            parts = [Text(f"Finished in {seconds(race.times_ms[race.you])}!", GOOD)]
        if not race.running and (followed := session.players.get(self._view.followed_id)):
            parts += [Text(f"following {followed.name}"), *collection]
        left = max(0, math.ceil((race.ends_at_ms - race.elapsed_ms(now)) / 1000))
        if left <= _LAST_SECONDS:
            parts.append(Text(f"race ends in {left} s", WARNING))
        if session.ping_ms is not None and not self.local_player.plan.solo:
            parts.append(Text(f"ping {session.ping_ms} ms", FAINT))
        return Text("   ").join(parts)

    def _entries(self, now: float) -> list[Entry]:
        race, players = self._race, self.session.players
        ranked = []
        for who in race.start.racers:
            player = players.get(who)
            name, is_bot = (player.name, player.bot) if player else ("gone", False)
            token = palette.token_of(player, race.you)
            time_ms, steps = race.times_ms.get(who), race.steps_taken.get(who)
            entry = Entry(token, name, time_ms, is_bot, who == race.you, steps)
            ranked.append((race.rank(who), entry))
        if ghost := self.local_player.plan.ghost:
            time_ms = ghost.time_if_finished_by(race.elapsed_ms(now))
            left = 0 if race.start.fog else ghost.steps_left_at(race.elapsed_ms(now))
            rank = (0, time_ms) if time_ms else (1, left)
            ranked.append((rank, Entry(palette.GHOST, "ghost", time_ms)))
        return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]
