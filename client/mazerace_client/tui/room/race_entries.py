"""The live standings of a race, with any ghost among them."""

from mazerace.wire.to_client import Player
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.tui import palette
from mazerace_client.tui.standings_line import Entry

GHOST_ID = -1


def entries_of(
    race: RaceState, players: dict[int, Player], ghost: RecordedRun | None, now: float
) -> dict[int, Entry]:
    """By racer, with the leader first."""
    ranks, entries = {}, {}
    for who in race.start.racers:
        player = players.get(who)
        name, is_bot = (player.name, player.bot) if player else ("gone", False)
        token = palette.token_of(player, race.you)
        time_ms, steps = race.times_ms.get(who), race.steps_taken.get(who)
        left = None if race.start.fog else race.steps_left(who)
        entries[who] = Entry(token, name, time_ms, is_bot, who == race.you, steps, left)
        ranks[who] = race.rank(who)
    if ghost:
        time_ms = ghost.time_if_finished_by(race.elapsed_ms(now))
        left = None if race.start.fog else ghost.steps_left_at(race.elapsed_ms(now))
        entries[GHOST_ID] = Entry(palette.GHOST, ghost.rival or "ghost", time_ms, steps_left=left)
        ranks[GHOST_ID] = (0, time_ms) if time_ms else (1, left or 0)
    return {who: entries[who] for who in sorted(ranks, key=ranks.__getitem__)}
