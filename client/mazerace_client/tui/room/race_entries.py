"""The live standings of a race, with any ghost among them."""

from mazerace.wire.to_client import Place, Player
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.tui import palette
from mazerace_client.tui.standings_line import Entry

GHOST_ID = -1


def entries_of(
    race: RaceState, players: dict[int, Player], ghost: RecordedRun | None, now: float
) -> dict[int, Entry]:
    """By racer, with the leader first."""
    if race.start.rivals_hidden and not ghost:
        places = race.places.places if race.places else []
        return {it.id: _entry_at(it, race, players) for it in places}
    ranks, entries = {}, {}
    for who in [race.you] if race.start.rivals_hidden else race.start.racers:
        player = players.get(who)
        name, is_bot = (player.name, player.bot) if player else ("gone", False)
        token = palette.token_of(player, race.you)
        time_ms, steps = race.times_ms.get(who), race.steps_taken.get(who)
        left = None if race.start.fog else race.steps_left(who)
        team = player.team if player else None
        entries[who] = Entry(token, name, time_ms, is_bot, who == race.you, steps, left, team=team)
        ranks[who] = race.rank(who)
    if ghost:
        time_ms = ghost.time_if_finished_by(race.elapsed_ms(now))
        left = None if race.start.fog else ghost.steps_left_at(race.elapsed_ms(now))
        entries[GHOST_ID] = Entry(palette.GHOST, ghost.rival or "ghost", time_ms, steps_left=left)
        ranks[GHOST_ID] = (0, time_ms) if time_ms else (1, left or 0)
    return {who: entries[who] for who in sorted(ranks, key=ranks.__getitem__)}


def _entry_at(place: Place, race: RaceState, players: dict[int, Player]) -> Entry:
    is_you = place.id == race.you
    return Entry(
        palette.YOU if is_you else palette.rival(place.look),
        place.name,
        place.time_ms,
        bot=place.id in players and players[place.id].bot,
        is_you=is_you,
        place=place.rank,
        # In fog it only counts steps, and says nothing of who is ahead.
        percent=None if race.start.fog else place.percent,
        team=place.team,
    )
