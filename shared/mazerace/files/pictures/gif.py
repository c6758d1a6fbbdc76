"""Animations as GIF."""

import io
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mazerace.drawing.png import image_of
from mazerace.grid import MazeError

MAX_GIF_SIDE = 1001

_FRAME_MS, _LAST_FRAME_MS = 50, 2000


def gif_of(frames: Iterable[NDArray[np.uint8]]) -> bytes:
    images = []
    for inks in frames:
        if max(inks.shape) > MAX_GIF_SIDE:
            raise MazeError(f"A GIF shows a maze of up to {MAX_GIF_SIDE}×{MAX_GIF_SIDE} tiles.")
        images.append(image_of(inks, MAX_GIF_SIDE))
    durations = [_FRAME_MS] * (len(images) - 1) + [_LAST_FRAME_MS]
    output = io.BytesIO()
    images[0].save(
        output, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
    )
    return output.getvalue()
