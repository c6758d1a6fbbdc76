"""The race: the maze, with a line above and a line below."""

import math
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.timer import Timer

from mazerace.grid import Position
from mazerace.wire.to_client import Start
from mazerace.wire.to_server import AskHint, Skip
from mazerace.words import clock, counted, seconds
from mazerace_client.core.race.keyboard import STREAM_GAP, Keyboard, Press
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.tui import palette
from mazerace_client.tui.keys import direction_of
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, WARNING
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.standings_line import Entry, standings_line
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.widgets.tile_view import TileView

_ARROWS = "→↘↓↙←↖↑↗"
_LAST_SECONDS = 30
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
        "opposite way turns back at once. There is no need to hold a key.\n\n"
        "Where there are checkpoints ◆, touch them all, in any order, before the goal.\n\n"
        "The clock is still running!"
    )
    _race: RaceState

    def __init__(self) -> None:
        super().__init__()
        self._view, self._standings = TileView(), TextBox()
        self._clock, self._status = TextBox(id="clock"), TextBox(classes="fill")
        self._keyboard = Keyboard(one_step=False)
        self._timer: Timer | None = None
        self._start_shown: Start | None = None
        self._followed = self._followed_id = 0
        self._standings_due = 0.0
        self._urgent_shown: object = None
        self._keys_shown: object = None

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield from (self._clock, self._status)
        yield from (self._view, self._standings)

    def show(self, now: float) -> None:
        race = self.session.race
        assert race is not None
        if race.start is not self._start_shown:
            self._race, self._start_shown, self._wall = race, race.start, self._view.wall
            self._followed_id = 0
            self._keyboard = Keyboard(one_step=self.session.one_step)
            self._view.show(race.maze.walls.shape, self._look)
        self._view.repaint(race.changed)
        race.changed.clear()
        self._place_racers(now)
        self._clock.show(Text(f" {clock(race.elapsed_ms(now))}", BOLD))
        urgent = self.session.caught_up, race.is_at_goal_too_early
        if now >= self._standings_due or self._urgent_shown != urgent:
            self._urgent_shown = urgent
            self._standings_due = now + _STANDINGS_EVERY
            self._status.show(self._status_line(now))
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
        self._followed += 1

    def _press(self, presses: list[Press]) -> None:
        for press in presses:
            self.session.press(press.direction, held=press.held)

    def _only_bots_left(self) -> bool:
        race, room = self.session.race, self.session.room
        if race is None or race.runner is None or room is None:
            return False
        has_client_bots = sum(player.bot for player in room.players) > room.settings.bots
        unfinished = set(race.start.racers) - race.times_ms.keys()
        running = [player for player in room.players if player.id in unfinished]
        return has_client_bots and bool(running) and all(player.bot for player in running)

    def _look(self, tile: Position) -> Segment:
        race, maze = self._race, self._race.maze
        if maze.walls.item(tile):
            return self._wall
        if landmark := palette.landmark_at(tile, maze, race.trail):
            return landmark
        if not maze.known.item(tile):
            return palette.FOG
        if tile in race.hinted:
            return palette.HINT
        return palette.TRAIL if tile in race.trail else palette.FLOOR

    def _place_racers(self, now: float) -> None:
        race, view, players = self._race, self._view, self.session.players
        sprites: dict[Position, Segment] = {}
        ghost = self.local_player.plan.ghost
        if ghost and race.maze.is_known(at := ghost.position_at(race.elapsed_ms(now))):
            sprites[at] = palette.GHOST
        running = {
            who: it.shown(now) for who, it in race.rivals.items() if who not in race.times_ms
        }
        sprites |= {at: palette.token_of(players.get(who), race.you) for who, at in running.items()}

        centre = race.runner.position if race.runner else race.maze.start
        if running and not race.running:
            self._followed_id = list(running)[self._followed % len(running)]
            centre = running[self._followed_id]
        view.follow(centre)
        left = race.targets
        for target in left or [race.maze.goal]:
            if not view.shows(target):
                sprites[view.nearest_in_view(target)] = _pointer(centre, target, is_goal=not left)
        for target in left:
            sprites.pop(target, None)  # A rival must not hide a checkpoint that we still need.
        if race.runner:
            sprites[race.runner.position] = palette.YOU
        view.place(sprites)

    def _status_line(self, now: float) -> Text:
        session, race = self.session, self._race
        if not session.caught_up:
            return Text("Reconnecting…", WARNING)
        if race.start.progress_only:
            parts = [Text("Fog hides this race from you until the results", BOLD)]
        elif race.runner is None:
            parts = [Text("Watching" if session.is_watching else "Watching: you race next", BOLD)]
        elif race.is_at_goal_too_early:
            missing = counted(len(race.targets), "checkpoint")
            warning = f"Not yet! The goal counts once you have touched {missing} more."
            parts = [Text(warning, WARNING)]
        elif race.running:
            parts = [*self._checkpoints_left(), Text(f"{counted(race.hints_left, 'hint')} left")]
        else:
            parts = [Text(f"Finished in {seconds(race.times_ms[race.you])}!", GOOD)]
        if not race.running and (followed := session.players.get(self._followed_id)):
            parts.append(Text(f"following {followed.name}"))
        left = max(0, math.ceil((race.ends_at_ms - race.elapsed_ms(now)) / 1000))
        if left <= _LAST_SECONDS:
            parts.append(Text(f"race ends in {left} s", WARNING))
        if session.ping_ms is not None and not self.local_player.plan.solo:
            parts.append(Text(f"ping {session.ping_ms} ms", FAINT))
        return Text("   ").join(parts)

    def _checkpoints_left(self) -> list[Text]:
        left, total = len(self._race.targets), len(self._race.maze.pieces.checkpoints)
        marks = [palette.CHECKPOINT] * left + [palette.CHECKPOINT_TAKEN] * (total - left)
        words = f" {left} to touch" if left else " now the goal!"
        return [Text.assemble(*map(palette.swatch, marks), words)] if total else []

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


def _pointer(origin: Position, target: Position, *, is_goal: bool) -> Segment:
    turn = math.atan2(target[0] - origin[0], target[1] - origin[1]) / math.tau
    letter, look = ("G", palette.GOAL) if is_goal else ("◆", palette.CHECKPOINT)
    return Segment(letter + _ARROWS[round(turn * len(_ARROWS)) % len(_ARROWS)], look.style)
