"""Reading a request's body, within limits."""

import asyncio

from aiohttp import web

from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.web.context import OPTIONS


async def body_of(request: web.Request, most_bytes: int | None = None) -> bytes:
    """Raises Refused."""
    limits = request.app[OPTIONS].limits
    most_bytes = most_bytes or limits.request_bytes
    too_large = Refused(ErrorCode.TOO_LARGE, f"A request may be at most {most_bytes:,} bytes.")
    if (request.content_length or 0) > most_bytes:
        raise too_large
    try:
        async with asyncio.timeout(limits.request_seconds):
            return await request.clone(client_max_size=most_bytes).read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except TimeoutError:
        raise Refused(ErrorCode.TOO_SLOW, "The request took too long to arrive.") from None
    except (web.RequestPayloadError, ConnectionError):
        raise Refused(ErrorCode.BAD_REQUEST, "The request's body could not be read.") from None
