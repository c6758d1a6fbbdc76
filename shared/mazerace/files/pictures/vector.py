"""Other people's SVG: its shapes are painted, and the result is read as any picture is."""

import io
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import svgelements
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazerace.drawing.figures import Colour
from mazerace.files.pictures.pieces_svg import sketch_svg_with_pieces
from mazerace.files.pictures.raster import sketch_pixels
from mazerace.files.pictures.svg import sketch_our_svg
from mazerace.files.sketch import ReadOptions, Sketch
from mazerace.grid import MazeError

MAX_SVG_CHARACTERS = 4_000_000

_SMALLEST_SIDE, _LARGEST_SIDE = 600, 4000
_PIXELS_A_CELL = 24
_MARGIN = 8
_CURVE_STEPS = 8
_MOST_LAYERS = 50
"""How many times over the shapes may cover the page, which bounds the work."""


class _Outline(NamedTuple):
    points: NDArray[np.float64]
    fill: Colour | None
    stroke: Colour | None
    width: float


def sketch_svg(text: str, options: ReadOptions) -> Sketch:
    if ours := sketch_svg_with_pieces(text) or sketch_our_svg(text):
        return ours
    if len(text) > MAX_SVG_CHARACTERS:
        raise MazeError(f"The SVG is over the limit of {MAX_SVG_CHARACTERS // 1_000_000} MB.")
    try:
        _check_reuse(text)
        outlines = list(_outlines(text))
        pixels = np.asarray(_painted(outlines)) if outlines else None
    except MazeError:
        raise
    except Exception as error:  # svgelements lets through whatever its parsing meets
        raise MazeError(f"The SVG is damaged: {str(error)[:80]!r}.") from None
    if pixels is None:
        raise MazeError("The SVG has no lines or shapes in it.")
    return sketch_pixels(pixels, options)


def _check_reuse(text: str) -> None:
    """Entities and <use> can multiply a small file into an endless one."""
    too_much = MazeError("The SVG repeats its parts too often, by <use> or entities.")
    if "<!ENTITY" in text:
        raise too_much
    root = ElementTree.fromstring(text.lstrip())
    by_id = {f"#{it.get('id')}": it for it in root.iter()}
    spare = MAX_SVG_CHARACTERS - len(text)
    for use in (it for it in root.iter() if it.tag.endswith("use")):
        for target in (by_id[it] for it in use.attrib.values() if it in by_id):
            for part in target.iter():
                spare -= 100 + sum(map(len, part.attrib.values()))
                if spare < 0 or part.tag.endswith("use"):
                    raise too_much


def _outlines(text: str) -> Iterator[_Outline]:
    for shape in svgelements.SVG.parse(io.StringIO(text.lstrip()), on_error="raise").elements():
        if not isinstance(shape, svgelements.Shape) or shape.values.get("visibility") == "hidden":
            continue
        fill, stroke = _colour(shape.fill), _colour(shape.stroke)
        for points in _polylines(shape):
            area_fill = fill if len(points) > 2 else None
            if len(points) > 1 and (area_fill or stroke):
                width = shape.implicit_stroke_width if stroke else 0
                yield _Outline(np.array(points, dtype=np.float64), area_fill, stroke, width)


def _polylines(shape: svgelements.Shape) -> list[list[tuple[float, float]]]:
    polylines: list[list[tuple[float, float]]] = []
    for segment in shape.segments(transformed=True):
        if isinstance(segment, svgelements.Move) or not polylines:
            polylines.append([])
        is_curve = isinstance(segment, svgelements.Curve | svgelements.Arc)
        steps = _CURVE_STEPS if is_curve else 1
        on_the_way = [segment.point(n / steps) for n in range(1, steps)]
        polylines[-1] += [(point.x, point.y) for point in (*on_the_way, segment.end)]
    return polylines


def _colour(colour: svgelements.Color | None) -> Colour | None:
    if colour is None or colour.value is None or colour.opacity < 0.3:
        return None
    return colour.red, colour.green, colour.blue


def _painted(outlines: list[_Outline]) -> Image.Image:
    points = np.concatenate([outline.points for outline in outlines])
    reach = max(outline.width for outline in outlines)
    corner, extent = points.min(axis=0) - reach, np.ptp(points, axis=0) + 2 * reach
    if not (np.isfinite(extent).all() and extent.min() > 0):
        raise MazeError("The SVG's shapes cover no area.")
    covered = sum((np.ptp(it.points, axis=0) / extent).prod() for it in outlines if it.fill)
    if covered > _MOST_LAYERS:
        raise MazeError("The SVG has too many shapes on top of each other to be a maze.")
    side = np.clip(_PIXELS_A_CELL * math.sqrt(len(points)), _SMALLEST_SIDE, _LARGEST_SIDE)
    scale = side / extent.max()
    width, height = (extent * scale + 2 * _MARGIN).astype(int).tolist()
    image = Image.new("RGB", (width, height), "white")
    draw = ImageDraw.Draw(image)
    for outline in outlines:
        corners = [complex(*it) for it in ((outline.points - corner) * scale + _MARGIN).tolist()]
        if outline.fill:
            draw.polygon([(it.real, it.imag) for it in corners], outline.fill)
        for a, b in pairwise(corners) if outline.stroke else ():
            # With square caps, so that lines meet in a whole post.
            along = (b - a) / (abs(b - a) or 1) * max(1, outline.width * scale / 2)
            aside = along * 1j
            bar = (a - along - aside, a - along + aside, b + along + aside, b + along - aside)
            draw.polygon([(it.real, it.imag) for it in bar], outline.stroke)
    return image
