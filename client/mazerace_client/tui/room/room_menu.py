"""What a player does now and then in a room, gathered under one key."""

from collections.abc import Awaitable, Callable
from functools import partial

from mazerace.wire.to_server import ClearChat, CloseRoom, Readmit, Rename, Sit, ToServer
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.dialogs import Pick
from mazerace_client.tui.room.owner_actions import OwnerActions
from mazerace_client.tui.screen import GameScreen

_Action = Callable[[], Awaitable[None]]


class RoomMenu:
    def __init__(self, screen: GameScreen, local_player: LocalPlayer) -> None:
        self._screen = screen
        self._local_player = local_player
        self._session = local_player.session

    async def open(self) -> None:
        """Call from within the screen's `attempt`."""
        session, room = self._session, self._session.room
        assert room is not None
        is_owner = session.is_owner and not self._local_player.plan.solo
        sit = "Take a racer's seat" if session.is_watching else "Sit out, and watch"
        chat = "Show the chat" if self._local_player.hides_chat else "Hide the chat"
        may_rename = session.me and not session.me.muted and room.settings.names == "typed"
        actions: list[tuple[str, _Action, object]] = [
            ("Let a removed player back in", self._readmit, room.removed),
            (sit, partial(self._send, Sit(not session.is_watching)), True),
            ("Change your name", self._rename, may_rename),
            (chat, self._flip_chat, True),
            ("Clear the chat for everybody", partial(self._send, ClearChat()), is_owner),
            ("Save the races and the cup's table as CSV", self._save, True),
            ("Close this room for good", self._close_room, is_owner),
        ]
        offered = [(label, action) for label, action, is_offered in actions if is_offered]
        if chosen := await self._screen.ask(Pick("More", offered)):
            await chosen()

    async def _readmit(self) -> None:
        assert self._session.room is not None
        removed = [(it.name, Readmit(it.id)) for it in reversed(self._session.room.removed)]
        if message := await self._screen.ask(Pick("Let whom back in?", removed)):
            self._session.send(message)

    async def _close_room(self) -> None:
        question = "Close the room? Its invite will stop working."
        await OwnerActions(self._screen, self._local_player).confirm(
            question, "Close it", CloseRoom()
        )

    async def _send(self, message: ToServer) -> None:
        self._session.send(message)

    async def _rename(self) -> None:
        if name := await self._screen.ask_name():
            self._session.send(Rename(name))

    async def _flip_chat(self) -> None:
        self._local_player.hides_chat = not self._local_player.hides_chat

    async def _save(self) -> None:
        paths = await self._local_player.save_spreadsheets()
        self._screen.tell(f"Saved {' and '.join(map(str, paths))}.")
