"""Asking the records a question on behalf of a request."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from aiohttp import web
from sqlalchemy import Connection

from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.web.context import RECORDS, json_response

P = ParamSpec("P")
T = TypeVar("T")


async def read(
    request: web.Request,
    query: Callable[Concatenate[Connection, P], T | None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """Raises Refused or RecordsError."""
    if RECORDS not in request.app:
        raise Refused(ErrorCode.NO_RECORDS, "This server keeps no records.")
    if not all(part.isprintable() for part in request.match_info.values()):
        raise Refused(ErrorCode.NO_RACE, "There are no records with that id.")
    reader = request.app[RECORDS].reader
    found = await reader.read(lambda connection: query(connection, *args, **kwargs))
    if found is None:  # Only the queries for one race can find nothing.
        raise Refused(ErrorCode.NO_RACE, "There is no race with that id.")
    return found


async def answer(
    request: web.Request,
    query: Callable[Concatenate[Connection, P], object],
    *args: P.args,
    **kwargs: P.kwargs,
) -> web.Response:
    return json_response(request, await read(request, query, *args, **kwargs))
