"""What the workbench can do. Each job takes and returns bytes, and may raise MazeError."""

import io
from collections.abc import Callable, Mapping

import segno

from mazerace.choices import choices_along
from mazerace.files import FORMATS, read_maze, render
from mazerace.maze import MazeError
from mazerace.racing.run import route_of
from mazerace.racing.settings import MazeData, Settings
from mazerace.tour import Tour, shortest_path
from mazerace.wire.api import Solved
from mazerace.wire.codec import decode_as, encode

Options = Mapping[str, str]


def generate(body: bytes, options: Options) -> bytes:
    settings = decode_as(body or b"{}", Settings)
    return encode(MazeData.of(settings.recipe(settings.seed).make()))


def read(body: bytes, options: Options) -> bytes:
    return encode(MazeData.of(read_maze(body, wall=options.get("wall") or None, any_ends=True)))


def solve(body: bytes, options: Options) -> bytes:
    maze = decode_as(body, MazeData).to_maze()
    tour = Tour(maze)
    if obstacle := tour.obstacle():
        return encode(Solved(None, 0, obstacle))
    path = tour.path()
    return encode(Solved(route_of(path), len(choices_along(maze, tour, path))))


def write(body: bytes, options: Options) -> bytes:
    maze = decode_as(body, MazeData).to_maze()
    form = next((it for it in FORMATS if it == options.get("format", "text")), None)
    if form is None:
        raise MazeError(f"The format must be one of {', '.join(FORMATS)}.")
    return render(maze, form, shortest_path(maze) if "solution" in options else None)


def qr(body: bytes, options: Options) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(body).save(picture, kind="svg", omitsize=True, light="#fff", border=3)
    return picture.getvalue()


JOBS: dict[str, Callable[[bytes, Options], bytes]] = {
    job.__name__: job for job in (generate, read, solve, write, qr)
}
