"""Every reason that a server gives for refusing something."""

from enum import StrEnum
from http import HTTPStatus
from typing import Self


class ErrorCode(StrEnum):
    """On the wire a code stays a plain string, so that a client can show one that it lacks."""

    status: HTTPStatus
    """What an HTTP request gets when it is refused for this reason."""

    def __new__(cls, code: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> Self:
        member = str.__new__(cls, code)
        member._value_, member.status = code, status
        return member

    # The request or message itself
    BAD_FRAME = "bad_frame"
    BAD_MAZE = "bad_maze"
    BAD_MESSAGE = "bad_message"
    BAD_NAME = "bad_name"
    BAD_ORIGIN = "bad_origin", HTTPStatus.FORBIDDEN
    BAD_PROTOCOL = "bad_protocol"
    BAD_REQUEST = "bad_request"
    BAD_SETTINGS = "bad_settings"
    ONE_ROOM = "one_room", HTTPStatus.FORBIDDEN
    NO_RACE = "no_race", HTTPStatus.NOT_FOUND
    NO_ROOM = "no_room", HTTPStatus.NOT_FOUND
    NO_STAGE = "no_stage", HTTPStatus.NOT_FOUND

    # The room's rules
    ALREADY_JOINED = "already_joined"
    CLOSED = "closed"
    DASH_IN_FOG = "dash_in_fog"
    IDLE = "idle"
    JOIN_FIRST = "join_first"
    LOCKED = "locked"
    NAME_GIVEN = "name_given"
    NO_HINTS = "no_hints"
    NO_PLAYER = "no_player"
    NOT_HOST = "not_host"
    NOT_NOW = "not_now"
    NOT_RACING = "not_racing"
    REMOVED = "removed"
    REPLACED = "replaced"
    ROOM_FULL = "room_full"
    UPGRADE = "upgrade"

    # Chat
    CHAT_EMPTY = "chat_empty"
    CHAT_OFF = "chat_off"
    CHAT_TOO_FAST = "chat_too_fast"
    CHAT_TOO_LONG = "chat_too_long"
    MUTED = "muted"

    # Limits
    JOIN_TIMEOUT = "join_timeout"
    SILENT = "silent"
    STALLED = "stalled"
    TOO_LARGE = "too_large", HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    TOO_MANY_CONNECTIONS = "too_many_connections", HTTPStatus.TOO_MANY_REQUESTS
    TOO_MANY_GUESSES = "too_many_guesses", HTTPStatus.TOO_MANY_REQUESTS
    TOO_MANY_MESSAGES = "too_many_messages"
    TOO_MANY_REQUESTS = "too_many_requests", HTTPStatus.TOO_MANY_REQUESTS
    TOO_MANY_ROOMS = "too_many_rooms", HTTPStatus.TOO_MANY_REQUESTS
    TOO_MANY_SOCKETS = "too_many_sockets"
    TOO_SLOW = "too_slow", HTTPStatus.REQUEST_TIMEOUT

    # The server's state
    DAMAGED = "damaged", HTTPStatus.SERVICE_UNAVAILABLE
    MOVING = "moving", HTTPStatus.SERVICE_UNAVAILABLE
    NO_RECORDS = "no_records", HTTPStatus.SERVICE_UNAVAILABLE
    ROOM_FAULT = "room_fault"
    SERVER_FULL = "server_full", HTTPStatus.SERVICE_UNAVAILABLE
    SHUTTING_DOWN = "shutting_down", HTTPStatus.SERVICE_UNAVAILABLE
