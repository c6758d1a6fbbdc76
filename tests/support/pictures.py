"""Pictures of a maze, drawn the ways that other programs draw them."""

import io

import numpy as np
from PIL import Image, ImageDraw

from mazerace import Maze, generate, shortest_path


def with_gaps(width, height, seed=1, **options):
    walls = generate(width, height, seed=seed, **options).walls.copy()
    walls[0, 1] = walls[-1, -2] = False
    return Maze(walls, (0, 1), (height - 1, width - 2))


def drawn(maze, wall=2, corridor=14, ink="black", paper="white", solution=None, dots=False):
    def edges(tiles):
        return np.cumsum([0] + [corridor if n % 2 else wall for n in range(tiles)]).tolist()

    ys, xs = edges(maze.height), edges(maze.width)
    image = Image.new("RGB", (xs[-1], ys[-1]), paper)
    draw = ImageDraw.Draw(image)
    for row, col in np.argwhere(maze.walls).tolist():
        draw.rectangle((xs[col], ys[row], xs[col + 1] - 1, ys[row + 1] - 1), ink)

    def middle(tile):
        return (xs[tile[1]] + xs[tile[1] + 1]) // 2, (ys[tile[0]] + ys[tile[0] + 1]) // 2

    if solution:
        draw.line(list(map(middle, shortest_path(maze))), solution, max(1, corridor // 4))
    for tile, colour in ((maze.start, "limegreen"), (maze.goal, "red")) if dots else ():
        draw.circle(middle(tile), corridor // 3, colour)
    return image


def scaled(image, factor, resample=Image.Resampling.BILINEAR):
    return image.resize((round(image.width * factor), round(image.height * factor)), resample)


def on_a_page(image, margin=23, paper="white", title=None):
    page = Image.new("RGB", (image.width + 2 * margin + 5, image.height + 3 * margin), paper)
    page.paste(image, (margin, 2 * margin))
    if title:
        ImageDraw.Draw(page).text((margin, 4), title, "black", font_size=margin)
    return page


def saved(image, form="PNG", **options):
    output = io.BytesIO()
    image.save(output, form, **options)
    return output.getvalue()


def wall_lines(maze, pitch=16):
    """The ends of each wall between two posts."""
    for row, col in np.argwhere(maze.walls).tolist():
        if row % 2 != col % 2:
            yield tuple(
                it * pitch + 2 for it in (col // 2, row // 2, (col + 1) // 2, (row + 1) // 2)
            )
