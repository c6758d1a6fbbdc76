"""The tags from which a chat makes a link's preview."""

from html import escape

from aiohttp import web

from mazerace.campaign.stages import Stage
from mazerace.drawing.card import HEIGHT, WIDTH
from mazerace.wire.api import Challenge, RaceEntry
from mazerace.words import seconds
from mazerace_server.room.rulings import ERASED
from mazerace_server.web.name_mask import HIDDEN
from mazerace_server.web.public_address import public_address, requested_address


def of_challenge(request: web.Request, challenge: Challenge) -> str:
    entry, name = challenge.entry, name_to_show(challenge.entry)
    if entry.time_ms is None:
        title = "Can you find the way?"
    else:
        title = (
            f"Beat {name}'s {seconds(entry.time_ms)}" if name else f"Beat {seconds(entry.time_ms)}"
        )
    medal = f", {entry.medal} medal" if entry.medal else ""
    about = f"{what_was_raced(challenge)}{medal}. One tap starts the race."
    return _tags(request, title, about, f"races/{entry.race}/card.png?racer={entry.seat}")


def of_stage(request: web.Request, stage: Stage) -> str:
    return _tags(request, stage.title, stage.about, f"stages/{stage.id}/card.png")


def name_to_show(entry: RaceEntry) -> str | None:
    """The entry must have been masked."""
    return None if entry.name in (HIDDEN, ERASED) else entry.name


def what_was_raced(challenge: Challenge) -> str:
    return f"Daily maze of {challenge.day}" if challenge.day else challenge.title


def _tags(request: web.Request, title: str, about: str, card: str) -> str:
    address = public_address(request) or requested_address(request)
    properties = {
        "og:type": "website",
        "og:site_name": "Maze Race",
        "og:title": title,
        "og:description": about,
        "og:image": f"{address}/api/{card}",
        "og:image:width": str(WIDTH),
        "og:image:height": str(HEIGHT),
    }
    tags = (f'<meta property="{name}" content="{escape(it)}" />' for name, it in properties.items())
    return "".join(tags) + '<meta name="twitter:card" content="summary_large_image" />'
