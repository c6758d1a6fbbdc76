"""Joining by invite, or from a server's public rooms."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input

from mazerace.wire.api import RoomSummary
from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import JoinPlan
from mazerace_client.core.network.api import Api
from mazerace_client.core.network.invite import Invite, RaceLink, server_url
from mazerace_client.tui.challenge import open_challenge
from mazerace_client.tui.daily import DailyScreen
from mazerace_client.tui.dialogs import Pick
from mazerace_client.tui.palette import BOLD, FAINT, WARNING, cell
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.banner import Banner
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.text_box import TextBox

_EXAMPLES = (
    ("http://host:port/rooms/CODE", "joins a friend's room"),
    ("http://host:port/races/ID?racer=1", "races their ghost"),
    ("http://host:port", "lists a server's public rooms here"),
)


class JoinScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,down", "app.focus_next", "switch between box and list", key_display="Tab")
    ]
    ABOUT = (
        "Paste the invite that a friend sent you, or the link to a result of theirs, to beat it. "
        "Or give a server's address, to see its public rooms; after that, a room's code is enough."
    )

    def body(self) -> ComposeResult:
        with Vertical(classes="column"):
            yield Banner("Join a race")
            with Vertical(id="paste", classes="sheet") as paste:
                paste.border_title = "Paste an invite, a friend's result, a code or a server"
                yield Input(placeholder="http://host:port/rooms/CODE")
            with Vertical(classes="sheet") as rooms:
                rooms.border_title = "Rooms"
                examples = (
                    Text.assemble(" ", cell(it, 36), (does, FAINT)) for it, does in _EXAMPLES
                )
                yield TextBox(*examples, id="server")
                with Vertical():
                    yield Choices()

    def on_mount(self) -> None:
        if server := self.launcher.profile.server:
            self.attempt(partial(self._list_rooms, server))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            self.attempt(partial(self._follow, event.value))
        else:
            self.focus_next()

    async def _follow(self, typed: str) -> None:
        if link := RaceLink.found_in(typed):
            await open_challenge(self, link.server, link.race, link.seat)
        elif Invite.looks_like(typed):
            await self._join(Invite.parse(typed, self.launcher.profile.server))
        elif await self._list_rooms(server_url(typed)):
            self.query_one(Input).clear()
            self.query_one(Choices).focus()

    async def _join(self, invite: Invite) -> None:
        room = await Api(invite.server).room(invite.code)
        watch = False
        if room.racers >= room.settings.max_racers:
            # One of the seats may be ours, still held.
            answers = [("Watch", True), ("Try anyway", False)]
            answer = await self.ask(Pick("That room is full", answers))
            if answer is None:
                return
            watch = answer
        await self.enter_room(self.launcher.join(invite, watch=watch))
        await self._list_rooms(invite.server)

    async def _campaign(self, server: str) -> None:
        from mazerace_client.tui.campaign.map_screen import CampaignScreen

        await self.app.push_screen_wait(CampaignScreen(server))

    async def _list_rooms(self, server: str) -> bool:
        launcher = self.launcher
        heading, choices = self.query_one("#server", TextBox), self.query_one(Choices)
        heading.show(Text(f" Asking {server}…", FAINT))
        choices.offer([])
        try:
            rooms = await Api(server).public_rooms()
        except UserError as error:
            heading.show(Text(f" {error}", WARNING))
            return False
        launcher.profile.server = server
        launcher.profile.save()
        remark = "" if rooms else "  no public rooms yet"
        heading.show(Text.assemble(" ", (server, BOLD), (remark, FAINT)))

        def entering(label: str, find_room: Callable[[], Awaitable[JoinPlan]]) -> Choice:
            return self.choice(label, lambda: self.enter_room(find_room()))

        quick_race = partial(launcher.quick_race, server)
        make_room = partial(launcher.room_on, server)
        make_permanent_room = partial(make_room, is_permanent=True)
        daily = "Daily maze: your first attempt goes on the board"
        offered = [
            entering("Quick race: an open public room, or a new one", quick_race),
            entering("Make a private room here", make_room),
            entering("Make a permanent room, for a club or a class", make_permanent_room),
            self.choice(daily, lambda: self.app.push_screen_wait(DailyScreen(server))),
            self.choice("Campaign: race for this server's boards", partial(self._campaign, server)),
        ]
        for room in rooms:
            join = partial(self._join, Invite(server, room.code))
            offered.append(self.choice(_describe(room), join))
        choices.offer(offered)
        return True


def _describe(room: RoomSummary) -> str:
    seats = f"{room.racers}/{room.settings.max_racers}"
    host = room.host or ""
    return f"{room.code}  {seats:>5}  {room.phase:<9}  {room.settings.describe()}  {host}"
