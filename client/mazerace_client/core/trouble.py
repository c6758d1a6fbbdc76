"""Failures that a user can do something about. Each message is one plain sentence."""

from mazerace.wire.codes import ErrorCode

_OUR_FAULTS = ErrorCode.BAD_NAME, ErrorCode.BAD_SETTINGS, ErrorCode.BAD_MAZE, ErrorCode.TOO_LARGE


class Trouble(Exception):
    """A server, room or port is out of reach."""

    exit_status = 1


class BadInput(Trouble):
    exit_status = 2


class Moving(Trouble):
    """The room will be on another server in a few seconds."""


def refusal(code: str, message: str) -> Trouble:
    """A server's refusal, sorted by whose fault it is."""
    if code == ErrorCode.MOVING:
        return Moving(message)
    return BadInput(message) if code in _OUR_FAULTS else Trouble(message)
