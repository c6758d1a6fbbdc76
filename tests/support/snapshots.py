"""Screens compared with kept copies, colour for colour.

`cat` shows a copy, and UPDATE_SNAPSHOTS=1 in the environment writes them afresh.
"""

import asyncio
import contextlib
import os
from pathlib import Path
from unittest.mock import AsyncMock, patch

from rich.color import ColorSystem
from rich.style import Style

from mazerace_client.core.launcher import JoinPlan
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.network.link import Link
from mazerace_client.core.stored.profile import OWN_SERVERS
from mazerace_client.local_player import LocalPlayer
from tests.support.network import eventually
from tests.support.screens import game

_FOLDER = Path(__file__).parent.parent / "fixtures" / "screens"


def in_colour(strips):
    def coloured(text, style):
        return style.copy().render(text, color_system=ColorSystem.EIGHT_BIT)

    lines = (
        "".join(coloured(it.text, it.style or Style()) for it in strip.simplify())
        for strip in strips
    )
    return "".join(f"{line}\n" for line in lines)


async def matches_snapshot(g, name):
    """Waits for the screen to become the copy, so that a slow machine only takes longer."""
    path = _FOLDER / f"{name}.ansi"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        await g.pilot.pause(1)
        path.write_text(in_colour(g.strips), "utf-8")
    kept = path.read_text("utf-8")
    with contextlib.suppress(TimeoutError):
        await eventually(lambda: in_colour(g.strips) == kept)
    is_as_kept = (shown := in_colour(g.strips)) == kept
    assert is_as_kept, f"{name} now looks like this:\n{shown}"


@contextlib.asynccontextmanager
async def room_as_told(messages, size=(80, 24), **plan):
    """The room screen after these messages, with no server, and so no pings or real times."""

    async def deliver(link):
        link.up = True
        for message in messages:
            link._on_message(message)
        await asyncio.Future()

    async def find_room(_):
        return JoinPlan(Invite("http://127.0.0.1:8765", "ACDEFH"), OWN_SERVERS, **plan)

    with (
        patch.object(Link, "run", deliver),
        patch.object(LocalPlayer, "_fetch_replay", AsyncMock()),
    ):
        async with game(find_room=find_room, size=size) as g:
            yield g
