"""The part of a list that a request asks for."""

import re

from aiohttp import web

from mazerace.wire.codes import ErrorCode
from mazerace_server.records.entries import Window
from mazerace_server.refused import Refused

_PAGE, _LARGEST_PAGE, _LAST_OFFSET = 20, 100, 1_000_000


def window_of(request: web.Request) -> Window:
    def number(name: str, default: int, least: int, most: int) -> int:
        text = request.query.get(name, str(default))
        if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
            raise Refused(
                ErrorCode.BAD_REQUEST, f"The {name} must be a number from {least} to {most}."
            )
        return int(text)

    after = request.query.get("after")
    if after is not None and not re.fullmatch("[0-9a-f]{16}", after):
        raise Refused(ErrorCode.BAD_REQUEST, "After takes the id of the last race that you have.")
    offset, limit = number("offset", 0, 0, _LAST_OFFSET), number("limit", _PAGE, 1, _LARGEST_PAGE)
    return Window(offset, limit, after)
