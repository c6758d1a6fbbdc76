"""Telling a player what the room has made of them: a dealt name, and a team."""

from rich.text import Text

from mazerace_client.core.session import Session
from mazerace_client.tui.palette import BOLD
from mazerace_client.tui.team_looks import team_name


def own_identity(session: Session) -> Text:
    """Empty for a player who chose their own name and is in no team."""
    me, room = session.me, session.room
    if not (me and room) or (room.settings.names == "typed" and me.team is None):
        return Text()
    team = Text() if me.team is None else Text.assemble(", in ", team_name(me.team))
    return Text.assemble("You are ", (me.name, BOLD), team)
