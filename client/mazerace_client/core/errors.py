"""Failures that a user can do something about. Each message is one plain sentence."""

from mazerace.wire.codes import ErrorCode

_INPUT_CODES = ErrorCode.BAD_NAME, ErrorCode.BAD_SETTINGS, ErrorCode.BAD_MAZE, ErrorCode.TOO_LARGE


class UserError(Exception):
    """Raised as it is when a server, room or port is out of reach. Its subclasses say more."""

    exit_status = 1


class BadInput(UserError):
    exit_status = 2


class RoomMoving(UserError):
    """The room will be on another server in a few seconds."""


class NoNewRooms(UserError):
    """The server was started by a player, for their one room."""


def refusal(code: str, message: str) -> UserError:
    """The exception for an error that the server sent."""
    if code == ErrorCode.MOVING:
        return RoomMoving(message)
    if code == ErrorCode.ONE_ROOM:
        return NoNewRooms(message)
    return BadInput(message) if code in _INPUT_CODES else UserError(message)
