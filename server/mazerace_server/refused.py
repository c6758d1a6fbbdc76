"""The exception with which the server refuses a request or a message."""

from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Error


class Refused(Exception):
    """Something that the server won't grant. The message is fit to show a player."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code

    def error(self, *, fatal: bool = False) -> Error:
        return Error(self.code, str(self), fatal)
