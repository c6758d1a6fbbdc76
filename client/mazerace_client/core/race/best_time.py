"""The time to beat."""

from mazerace.wire.to_client import RoomState
from mazerace_client.core.network.api import Api

_PAGE = 50
_MOST_PAGES = 10


async def best_time_ms(api: Api, player: str, room: RoomState) -> int | None:
    """Of the player's personal best in this kind of race, if they have one. Raises UserError."""
    if stage := room.settings.stage:
        yours = (await api.stage_board(stage, player, 0, 1)).you
        return yours.time_ms if yours else None
    for page in range(_MOST_PAGES):
        bests = (await api.races(f"players/{player}/bests", page * _PAGE, _PAGE)).items
        if best := next((it for it in bests if it.kind == room.kind), None):
            return best.time_ms
        if len(bests) < _PAGE:
            break
    return None
