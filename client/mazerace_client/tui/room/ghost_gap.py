"""How far ahead of the ghost, or behind it, the racer is."""

from rich.text import Text

from mazerace.racing.rules import HINT_PENALTY_MS
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui import palette


def ghost_gap(player: LocalPlayer, race: RaceState, now: float) -> Text | None:
    ghost, room = player.plan.ghost, player.session.room
    if not (ghost and room and race.runner and race.running):
        return None
    if race.start.fog and ghost.rival:  # The gap would tell the way through a maze never seen.
        return None
    if not (ghost_ms := ghost.time_to_match(race.runner.state)):
        return None
    price_ms = (room.settings.hints - race.hints_left) * HINT_PENALTY_MS
    behind_ms = race.elapsed_ms(now) + price_ms - ghost_ms
    words, style = ("behind", palette.WARNING) if behind_ms > 0 else ("ahead", palette.GOOD)
    gap = f" {abs(behind_ms) / 1000:.1f} s {words}"
    return Text.assemble(palette.swatch(palette.GHOST), (gap, style))
