"""What the host is told when people can't get in, and how many seats would let them."""

from rich.text import Text

from mazerace.settings.declaration import declarations
from mazerace.settings.groups import MAX_RACERS, RoomOptions
from mazerace_client.core.session import Session
from mazerace_client.tui.palette import WARNING


def seats_wanted(session: Session) -> int | None:
    """The next usual size that has room for them all. None if we needn't or can't add seats."""
    room = session.room
    if not (room and room.turned_away and session.is_owner):
        return None
    seats, sizes = room.settings.max_racers, declarations(RoomOptions)["max_racers"].offers
    enough = next((it for it in sizes if it >= seats + room.turned_away), MAX_RACERS)
    return enough if enough > seats else None


def turned_away_line(session: Session) -> Text:
    """Empty if nobody has been. The server tells only the host."""
    room = session.room
    if room and room.turned_away:
        if seats := seats_wanted(session):
            remedy = f"Press + for {seats} seats."
        else:
            remedy = "No room has more seats." if session.is_owner else "The owner can add seats."
        return Text.assemble((f"Full: {room.turned_away} turned away. ", WARNING), remedy)
    if room and room.locked_out:
        return Text(f"Locked: {room.locked_out} turned away.", WARNING)
    return Text()
