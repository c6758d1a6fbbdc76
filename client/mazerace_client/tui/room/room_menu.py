"""What a player does now and then in a room, gathered under one key."""

from collections.abc import Awaitable, Callable
from functools import partial

from mazerace.names import checked_name
from mazerace.wire.features import Feature
from mazerace.wire.to_server import HandOver, Mute, Remove, Rename, Sit, ToServer
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.dialogs import Ask, Pick
from mazerace_client.tui.screen import GameScreen

_Deed = Callable[[], Awaitable[None]]


class RoomMenu:
    def __init__(self, screen: GameScreen, local_player: LocalPlayer) -> None:
        self._screen = screen
        self._local_player = local_player
        self._session = local_player.session

    async def open(self) -> None:
        """Call from within the screen's `attempt`."""
        session, deeds = self._session, list[tuple[str, _Deed]]()
        if session.is_host and session.room and len(session.room.players) > 1:
            deeds += [("Remove or mute a player, or make them host", self.manage_a_player)]
        if Feature.SEATS in session.server_features:
            sit = "Take a racer's seat" if session.is_watching else "Sit out, and watch"
            deeds += [(sit, partial(self._send, Sit(not session.is_watching)))]
            deeds += [("Change your name", self._rename)]
        deeds += [
            ("Show the chat" if self._local_player.hides_chat else "Hide the chat", self._flip_chat)
        ]
        if Feature.CUPS in session.server_features:
            deeds += [("Save the races and the cup's table as CSV", self._save)]
        if deed := await self._screen.ask(Pick("More", deeds)):
            await deed()

    async def manage_a_player(self) -> None:
        session = self._session
        others = (
            [(it.name, it) for it in session.room.players if it.id != session.you]
            if session.room
            else []
        )
        if (player := await self._screen.ask(Pick("Which player?", others))) is None:
            return
        orders: list[tuple[str, ToServer]] = [("Remove from the room", Remove(player.id))]
        if Feature.CHAT in session.server_features and not player.bot:
            orders += [("Unmute" if player.muted else "Mute", Mute(player.id, not player.muted))]
            orders += [("Make host", HandOver(player.id))]
        if order := await self._screen.ask(Pick(player.name, orders)):
            session.send(order)

    async def _send(self, message: ToServer) -> None:
        self._session.send(message)

    async def _rename(self) -> None:
        profile = self._screen.launcher.profile
        if name := await self._screen.ask(Ask("Your name", profile.name, checked_name)):
            profile.name = name
            profile.save()
            self._session.send(Rename(name))

    async def _flip_chat(self) -> None:
        self._local_player.hides_chat = not self._local_player.hides_chat

    async def _save(self) -> None:
        paths = await self._local_player.save_spreadsheets()
        self._screen.tell(f"Saved {' and '.join(map(str, paths))}.")
