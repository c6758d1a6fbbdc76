"""What a player does now and then in a room, gathered under one key."""

from collections.abc import Awaitable, Callable
from functools import partial

from mazerace.wire.to_server import (
    ClearChat,
    CloseRoom,
    HandOver,
    Mute,
    Readmit,
    Remove,
    Rename,
    Sit,
    ToServer,
)
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.dialogs import Pick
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
        has_others = session.is_owner and len(room.players) > 1
        actions: list[tuple[str, _Action, object]] = [
            ("Mute or remove a player, or hand over the room", self.manage_a_player, has_others),
            ("Let a removed player back in", self._readmit, room.removed),
            (sit, partial(self._send, Sit(not session.is_watching)), True),
            ("Change your name", self._rename, session.me and not session.me.muted),
            (chat, self._flip_chat, True),
            ("Clear the chat for everybody", partial(self._send, ClearChat()), is_owner),
            ("Save the races and the cup's table as CSV", self._save, True),
            ("Close this room for good", self._close_room, is_owner),
        ]
        offered = [(label, action) for label, action, is_offered in actions if is_offered]
        if chosen := await self._screen.ask(Pick("More", offered)):
            await chosen()

    async def manage_a_player(self) -> None:
        room = self._session.room
        assert room is not None
        others = [(it.name, it) for it in room.players if not it.owner]
        if (player := await self._screen.ask(Pick("Which player?", others))) is None:
            return
        messages: list[tuple[str, ToServer]] = [("Remove from the room", Remove(player.id))]
        if not player.bot:
            label = "Unmute" if player.muted else "Mute"
            messages.append((label, Mute(player.id, not player.muted)))
        # Whoever runs the server keeps the room, since being removed from it would stop the server.
        if not (player.bot or room.permanent or self._local_player.plan.shared_as):
            messages.append(("Hand the room over to them", HandOver(player.id)))
        message = await self._screen.ask(Pick(player.name, messages))
        if isinstance(message, Remove) and not player.bot:
            question = f"Remove {player.name}? You can let them back in."
            await self._confirm(question, "Remove", message)
        elif isinstance(message, HandOver):
            await self._confirm(f"Give the room to {player.name} for good?", "Give it", message)
        elif message:
            self._session.send(message)

    async def _readmit(self) -> None:
        assert self._session.room is not None
        removed = [(it.name, Readmit(it.id)) for it in reversed(self._session.room.removed)]
        if message := await self._screen.ask(Pick("Let whom back in?", removed)):
            self._session.send(message)

    async def _close_room(self) -> None:
        question = "Close the room? Its invite will stop working."
        await self._confirm(question, "Close it", CloseRoom())

    async def _confirm(self, question: str, yes: str, message: ToServer) -> None:
        # The harmless answer is first, so that a double press of Enter does nothing.
        if await self._screen.ask(Pick(question, [("Cancel", False), (yes, True)])):
            self._session.send(message)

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
