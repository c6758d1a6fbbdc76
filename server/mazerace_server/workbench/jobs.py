"""What the workbench can do. Each job takes and returns bytes, and may raise MazeError."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from mazerace.choices import choices_along
from mazerace.files import checked_format, read_maze, render
from mazerace.maze import MazeError
from mazerace.racing.run import route_of
from mazerace.racing.settings import MazeData, Settings
from mazerace.sheets import Sheets
from mazerace.tour import Tour, shortest_path
from mazerace.wire.api import Opened, Solved
from mazerace.wire.codec import decode_as, encode

Options = Mapping[str, str]

_MOST_SHEETS, _MOST_TILES_ON_SHEETS = 100, 300_000


class _SheetsRequest(Settings, frozen=True, kw_only=True):
    sheets: Sheets = Sheets()


def generate(body: bytes, options: Options) -> bytes:
    settings = decode_as(body or b"{}", Settings)
    return encode(MazeData.of(settings.recipe(settings.seed).make()))


def read(body: bytes, options: Options) -> bytes:
    guesses: list[str] = []
    maze = read_maze(body, wall=options.get("wall") or None, any_ends=True, tell=guesses.append)
    return encode(replace(Opened.of(maze), guesses=tuple(guesses)))


def solve(body: bytes, options: Options) -> bytes:
    maze = decode_as(body, MazeData).to_maze()
    tour = Tour(maze)
    if obstacle := tour.obstacle():
        return encode(Solved(None, 0, obstacle))
    path = tour.path()
    return encode(Solved(route_of(path), len(choices_along(maze, tour, path))))


def write(body: bytes, options: Options) -> bytes:
    maze = decode_as(body, MazeData).to_maze()
    form = checked_format(options.get("format", "text"))
    return render(maze, form, shortest_path(maze) if "solution" in options else None)


def sheets(body: bytes, options: Options) -> bytes:
    asked = decode_as(body or b"{}", _SheetsRequest)
    most = min(_MOST_SHEETS, _MOST_TILES_ON_SHEETS // (asked.width * asked.height))
    if asked.sheets.count > most:
        raise MazeError(f"A server makes up to {most} sheets of this size at a time.")
    return asked.sheets.pdf(asked.recipe(asked.seed))


JOBS: dict[str, Callable[[bytes, Options], bytes]] = {
    job.__name__: job for job in (generate, read, solve, write, sheets)
}
