"""Drawings in box-drawing characters, of any weight and with cells of any size."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from mazerace.files.fences import fenced
from mazerace.files.sketch import Line, Sketch
from mazerace.files.text import line_art

_NAMES = {chr(code): set(unicodedata.name(chr(code)).split()) for code in range(0x2500, 0x2580)}


def _with_arm(*words: str) -> str:
    return "".join(
        box for box, name in _NAMES.items() if name & set(words) and "DIAGONAL" not in name
    )


_UP, _DOWN = _with_arm("UP", "VERTICAL"), _with_arm("DOWN", "VERTICAL")
_LEFT, _RIGHT = _with_arm("LEFT", "HORIZONTAL"), _with_arm("RIGHT", "HORIZONTAL")
# Crosses are left out, since a grid of symbols may have "╬" as its wall.
_STRAIGHT = (set(_UP) & set(_DOWN)) ^ (set(_LEFT) & set(_RIGHT))


def is_boxes(lines: list[Line]) -> bool:
    return 2 * sum(not _STRAIGHT.isdisjoint(line.text[:100]) for line in lines) > len(lines)


def sketch_boxes(lines: list[Line]) -> Sketch:
    grid = line_art.characters(lines)
    up, down, left, right = map(grid.mask, (_UP, _DOWN, _LEFT, _RIGHT))
    line_art.refuse_misfits(grid, up | down | left | right | grid.mask(line_art.ON_THE_FLOOR))
    rows = line_art.posts_among((left | right).T)
    cols = line_art.posts_among(up | down)
    across = _joined(right[rows], left[rows], cols)
    upright = _joined(down.T[cols], up.T[cols], rows).T
    return line_art.sketch_art(
        grid,
        fenced(across, upright),
        lambda place: (line_art.tile_at(rows, place[0]), line_art.tile_at(cols, place[1])),
    )


def _joined(
    onward: NDArray[np.bool_], back: NDArray[np.bool_], posts: line_art.Places
) -> NDArray[np.bool_]:
    """Whether a line passes half way between each post and the next."""
    before, after = (posts[:-1] + posts[1:]) // 2, (posts[:-1] + posts[1:] + 1) // 2
    joined: NDArray[np.bool_] = onward[:, before] & back[:, after]
    return joined
