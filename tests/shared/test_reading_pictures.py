import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from mazerace import Maze, MazeError, generate, shortest_path
from mazerace.files import read_maze, render
from tests.support.mazes import maze_of
from tests.support.pictures import drawn, on_a_page, saved, scaled, wall_lines, with_gaps

NEAREST, LANCZOS = Image.Resampling.NEAREST, Image.Resampling.LANCZOS


def sixteen_bits(image):
    return Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 200 + 3000)


def squared(image, pitch):
    for x in range(0, image.width, pitch):
        for y in range(0, image.height, pitch):
            ImageDraw.Draw(image).rectangle((x, y, x + pitch - 1, y + pitch - 1), outline="black")
    return image


def see_through(image):
    clear = Image.new("RGBA", image.size)
    clear.putalpha(ImageOps.invert(image.convert("L")))
    return clear


def turned_by_its_tag(image):
    tags = Image.Exif()
    tags[0x0112] = 6
    return saved(image.rotate(90, expand=True), "JPEG", exif=tags)


PICTURES = {
    "a pixel a tile": lambda maze: saved(drawn(maze, 1, 1).convert("1")),
    "a pixel a tile, with a margin": lambda maze: saved(on_a_page(drawn(maze, 1, 1), 1), "BMP"),
    "two pixels a tile": lambda maze: saved(drawn(maze, 2, 2).convert("P"), "GIF"),
    "two and a half": lambda maze: saved(scaled(drawn(maze, 1, 1), 2.5, NEAREST)),
    "an odd scale": lambda maze: saved(scaled(drawn(maze, 1, 1), 7.3, NEAREST)),
    "smoothed blocks": lambda maze: saved(scaled(drawn(maze, 10, 10), 0.63, LANCZOS)),
    "thin walls": lambda maze: saved(drawn(maze)),
    "hairlines": lambda maze: saved(drawn(maze, 1, 9)),
    "narrow hairlines": lambda maze: saved(drawn(maze, 1, 2)),
    "smoothed hairlines": lambda maze: saved(scaled(on_a_page(drawn(maze)), 0.7)),
    "stout walls": lambda maze: saved(drawn(maze, 6, 12)),
    "walls wider than corridors": lambda maze: saved(drawn(maze, 12, 6)),
    "blurred": lambda maze: saved(
        on_a_page(drawn(maze, 4, 16)).filter(ImageFilter.GaussianBlur(1.2))
    ),
    "stretched": lambda maze: saved((it := drawn(maze)).resize((it.width * 3 // 2, it.height))),
    "a poor JPEG": lambda maze: saved(on_a_page(drawn(maze)), "JPEG", quality=40),
    "a JPEG on its side": lambda maze: turned_by_its_tag(drawn(maze)),
    "WebP": lambda maze: saved(drawn(maze), "WEBP"),
    "16 bits": lambda maze: saved(sixteen_bits(drawn(maze))),
    "transparent": lambda maze: saved(see_through(drawn(maze))),
    "a red solution": lambda maze: saved(on_a_page(drawn(maze, solution="red")), "JPEG"),
    "a green solution": lambda maze: saved(scaled(drawn(maze, solution="green"), 1.3)),
    "a blue solution on blocks": lambda maze: saved(drawn(maze, 8, 8, solution="blue")),
    "blue on cream": lambda maze: saved(drawn(maze, ink="#2040c0", paper="#fff4d0")),
    "white on black": lambda maze: saved(
        on_a_page(drawn(maze, ink="white", paper="black"), paper="black")
    ),
    "squared paper": lambda maze: saved(squared(drawn(maze, 20, 20), 20)),
    "yellow on purple": lambda maze: saved(on_a_page(drawn(maze, 9, 9, "#fde725", "#440154"))),
    "a title": lambda maze: saved(on_a_page(drawn(maze), title="My maze")),
    "a screenshot": lambda maze: saved(
        on_a_page(scaled(on_a_page(drawn(maze), title="Maze"), 1.25), 40, "#202124")
    ),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_the_grid_is_recovered(kind):
    for seed, size in enumerate([(9, 9), (11, 7), (21, 15), (41, 41), (15, 101)]):
        maze = with_gaps(*size, seed, algorithm=("backtracker", "wilson")[seed % 2])
        assert read_maze(PICTURES[kind](maze)) == maze, size


def test_blocks_need_not_alternate_between_cells_and_walls():
    maze = maze_of("#S######## #..#.....# #..#.###.# #....#...# ##.###.### #....#...# ########G#")
    assert read_maze(saved(scaled(drawn(maze, 9, 9), 1.1))) == maze


@pytest.mark.parametrize("wall", [2, 14])
def test_a_green_dot_and_a_red_one_are_the_ends(wall):
    maze = Maze(generate(21, 15, seed=1).walls, (13, 5), (3, 9))
    assert read_maze(saved(on_a_page(drawn(maze, wall, dots=True)), "JPEG")) == maze


@pytest.mark.parametrize("colours", [("black", "white"), ("white", "black")])
def test_whole_cells_in_green_and_red_are_the_ends(colours):
    maze = generate(21, 15, seed=1)
    image = drawn(maze, 2, 14, *colours)
    for (row, col), colour in ((maze.start, "lime"), (maze.goal, "red")):
        ImageDraw.Draw(image).rectangle(
            (col * 8 - 6, row * 8 - 6, col * 8 + 7, row * 8 + 7), colour
        )
    assert read_maze(saved(on_a_page(image, paper=colours[1]))) == maze


def test_letters_are_the_ends_in_an_order_that_is_a_guess():
    maze, told = generate(21, 15, seed=1), []
    image = drawn(maze, 20, 20)
    for (row, col), letter in ((maze.start, "S"), (maze.goal, "E")):
        ImageDraw.Draw(image).text((col * 20 + 10, row * 20 + 10), letter, "black", anchor="mm")
    assert read_maze(saved(image), tell=told.append) == maze and "as the start" in told[0]


def test_a_screenshot_of_our_own_solved_picture():
    maze = generate(21, 15, seed=1)
    ours = Image.open(io.BytesIO(render(maze, "png", shortest_path(maze)))).convert("RGB")
    assert read_maze(saved(on_a_page(scaled(ours, 0.8)))) == maze


def test_light_walls_are_a_guess_that_the_wall_option_settles():
    maze, told = with_gaps(21, 15), []
    data = saved(drawn(maze, 5, 5, "white", "black"))
    assert (
        read_maze(data, tell=told.append) == read_maze(data, wall="light", tell=told.append) == maze
    )
    assert told == ["Took the light parts as wall. If the dark parts are, give --wall dark."]


def test_a_map_without_a_border_is_a_pixel_a_tile_once_its_ends_are_given():
    maze = maze_of("S..#... .#.#.#. .#...#G")
    assert read_maze(saved(drawn(maze, 1, 1)), start=maze.start, goal=maze.goal) == maze


def rings():
    image = Image.new("RGB", (400, 400), "white")
    for radius in range(30, 200, 20):
        box = (200 - radius, 200 - radius, 200 + radius, 200 + radius)
        ImageDraw.Draw(image).arc(box, radius * 7, radius * 7 + 340, "black", 2)
    return image


def slashes():
    image = drawn(with_gaps(3, 3), 2, 400).convert("RGB")
    for x, y, flip in zip(
        *np.indices((20, 20)).reshape(2, -1) * 20, np.arange(400) % 7 < 3, strict=True
    ):
        ImageDraw.Draw(image).line((x, y + 20 * flip, x + 20, y + 20 - 20 * flip), "black", 2)
    return ImageOps.expand(image, 2, "black")


def clouds():
    noise = np.random.default_rng(1).integers(0, 256, (12, 16, 3), np.uint8)
    return scaled(Image.fromarray(noise), 40, LANCZOS)


def greyed(maze):
    shades = np.where(maze.walls, 0, 255).astype(np.uint8)
    shades[tuple(np.transpose(shortest_path(maze)))] = 128
    return scaled(Image.fromarray(shades), 8, NEAREST)


NO_GRID = {
    "round": rings,
    "round, in a frame": lambda: ImageOps.expand(rings(), 3, "black"),
    "diagonal": slashes,
    "a photograph": clouds,
    "a photograph in a frame": lambda: ImageOps.expand(clouds(), 9, "black"),
    "askew": lambda: on_a_page(drawn(with_gaps(41, 41))).rotate(3, fillcolor="white"),
    "blank": lambda: Image.new("RGB", (50, 50), "white"),
    "a grey solution": lambda: greyed(with_gaps(21, 15)),
}


@pytest.mark.parametrize("kind", NO_GRID)
def test_a_picture_with_no_square_grid_is_refused(kind):
    with pytest.raises(MazeError, match="no square grid"):
        read_maze(saved(NO_GRID[kind]()), any_ends=True)


def svg(body):
    return f'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'.encode()


def lines(maze):
    return "".join('<line x1="{}" y1="{}" x2="{}" y2="{}"/>'.format(*it) for it in wall_lines(maze))


DRAWINGS = {
    "lines": lambda maze: f'<g stroke="#000" stroke-width="2">{lines(maze)}</g>',
    "a style sheet": lambda maze: f"<style>line {{stroke: navy}}</style>{lines(maze)}",
    "scaled and solved": lambda maze: (
        f'<rect width="900" height="900" fill="#fff"/><g transform="translate(9 9) scale(.5)">'
        f'<text>Maze</text><g stroke="black">{lines(maze)}</g><polyline fill="none" stroke="red" '
        f'points="{" ".join(f"{c * 8 + 2},{r * 8 + 2}" for r, c in shortest_path(maze))}"/></g>'
    ),
    "reused": lambda maze: (
        '<defs><rect id="w" width="1" height="1"/></defs>'
        + "".join(f'<use href="#w" x="{col}" y="{row}"/>' for row, col in np.argwhere(maze.walls))
    ),
    "one path": lambda maze: '<path fill="none" stroke="#000" d="{}"/>'.format(
        "".join(f"M{x},{y}l{x2 - x},{y2 - y}" for x, y, x2, y2 in wall_lines(maze))
    ),
    "squares": lambda maze: "".join(
        f'<rect x="{col}" y="{row}" width="1" height="1"/>' for row, col in np.argwhere(maze.walls)
    ),
}


@pytest.mark.parametrize("kind", DRAWINGS)
def test_other_peoples_svg(kind):
    maze = with_gaps(21, 15)
    assert read_maze(svg(DRAWINGS[kind](maze))) == maze


def test_our_svg_is_read_as_it_looks_after_an_editor_has_had_it():
    maze = generate(21, 15, seed=1)
    assert read_maze(b"<!-- edited -->" + render(maze, "svg")) == maze


def png_claiming(width, height):
    data = saved(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack("!II", width, height) + data[24:29]
    return data[:12] + header + struct.pack("!I", zlib.crc32(header)) + data[33:]


WHOLE = drawn(with_gaps(21, 15))
REFUSED = [
    *(
        ("damaged", saved(WHOLE, form)[:cut])
        for form in ("PNG", "JPEG", "GIF", "BMP")
        for cut in (12, 400)
    ),
    *(("too large", png_claiming(side, side)) for side in (7000, 10_000, 90_000)),
    ("too large", png_claiming(30_000, 1)),
    ("SVG is damaged", svg("<line")),
    ("no square grid", svg('<g id="a"><use href="#a"/></g>')),
    (":last-child", svg("<style>path:last-child {display: none}</style>")),
    ("ENTITY", b'<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>'),
    ("over the limit of 4 MB", svg(" " * 4_000_000)),
]


@pytest.mark.parametrize(("complaint", "data"), REFUSED, ids=range(len(REFUSED)))
def test_a_damaged_or_oversize_picture_is_refused(complaint, data):
    with pytest.raises(MazeError, match=complaint):
        read_maze(data)
