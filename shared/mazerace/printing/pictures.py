"""Pictures for the start and the goal. They are outlines, for a child to colour in.

Each is drawn from back to front, in a square of side 100 with y going down.
"""

import math
from typing import NamedTuple

from mazerace.printing.marks import BLACK, WHITE, Group, Shape, oval
from mazerace.printing.puzzle import PairName

_PEN = 2.8


class Pair(NamedTuple):
    """Its pictures have a side of 1, around (0, 0)."""

    task: str
    start: Group
    goal: Group


def _picture(*shapes: Shape) -> Group:
    return Group(shapes, -0.5, -0.5, 0.01)


def _part(path: str) -> Shape:
    """It hides whatever is behind it."""
    return Shape(path, _PEN, WHITE)


def _lines(path: str) -> Shape:
    return Shape(path, 0.8 * _PEN)


def _dark(path: str) -> Shape:
    return Shape(path, fill=BLACK)


def _petal(number: int) -> Shape:
    angle = math.tau * (number / 7 - 0.25)
    return _part(oval(50 + 21 * math.cos(angle), 35 + 21 * math.sin(angle), 11))


_MOUSE = _picture(
    _lines("M18 72C0 70 0 52 9 44C16 37 14 28 6 27"),
    _part(oval(32, 84, 9, 4.5)),
    _part(oval(58, 84, 9, 4.5)),
    _part(oval(66, 32, 12)),
    _part("M15 70C15 46 36 38 54 43C72 42 84 56 93 66C86 78 68 82 48 82C30 82 15 82 15 70Z"),
    _part(oval(48, 36, 16)),
    _lines(oval(48, 36, 8.5)),
    _dark(oval(72, 58, 3.2, 3.8) + oval(93, 65, 4.5)),
    _lines("M68 69C71 73 76 74 80 72M86 72L94 82M83 74L86 86"),
)
_CHEESE = _picture(
    _part("M6 48L62 16C78 19 90 30 94 44Z"),
    _part("M6 48L94 44L94 80L6 86L6 74C15 73 15 61 6 61Z"),
    _lines(oval(32, 62, 6.5) + oval(55, 71, 7.5) + oval(78, 58, 7) + oval(33, 77, 2.5)),
    _lines(oval(62, 30, 7, 3.6) + oval(42, 39, 4.5, 2.4) + oval(81, 73, 2.5)),
)
_ROCKET = _picture(
    _part("M25 62C12 66 9 80 7 93C20 91 34 88 38 75Z"),
    _lines("M27 68C21 72 20 76 19 81C24 80 28 79 32 73"),
    _part("M44 32C28 29 14 38 7 53L29 54Z"),
    _part("M68 56C71 72 62 86 47 93L46 71Z"),
    _part("M23 58C36 26 62 6 93 7C94 38 74 64 42 77Z"),
    _lines("M68 11C71 21 79 29 89 32M28 48L52 72"),
    _part(oval(59, 41, 11)),
    _lines(oval(59, 41, 6)),
)
_PLANET = _picture(
    _part(oval(50, 52, 30)),
    _part(
        "M21 50C7 58 1 67 4 72C9 80 36 75 59 65C82 55 100 40 96 32C94 27 85 27 72 30L76 36"
        "C82 35 86 35 87 37C88 42 73 52 56 59C38 66 16 71 14 67C13 64 16 61 21 58Z"
    ),
    _lines(oval(42, 38, 5.5) + oval(59, 40, 3) + oval(33, 53, 2.6)),
    _lines("M14 12L14 26M7 19L21 19M86 76L86 90M79 83L93 83M78 8L78 16M74 12L82 12"),
)
_BEE = _picture(
    _part("M42 44C16 36 14 10 29 9C43 9 47 28 42 44Z"),
    _part("M44 44C40 22 50 6 61 10C72 16 62 36 44 44Z"),
    _dark("M13 57L1 64L13 70Z"),
    _lines("M36 84L33 93M52 84L53 93M77 44C77 36 77 32 74 27M84 46C87 40 89 36 92 33"),
    _dark(oval(74, 26, 3.4) + oval(93, 32, 3.4)),
    _part(oval(43, 63, 32, 23)),
    _dark("M23 45C18 56 18 70 23 81L32 85C27 71 27 55 32 41Z"),
    _dark("M42 40C37 55 37 71 42 86L52 85C47 71 47 55 52 41Z"),
    _part(oval(77, 61, 19)),
    _dark(oval(73, 57, 2.8, 3.4) + oval(86, 57, 2.8, 3.4)),
    _lines("M71 67C75 73 83 73 87 67"),
)
_FLOWER = _picture(
    _lines("M50 60L50 97"),
    _part("M50 92C34 94 22 86 19 73C34 70 46 78 50 92Z"),
    _part("M50 92C66 94 78 86 81 73C66 70 54 78 50 92Z"),
    *map(_petal, range(7)),
    _part(oval(50, 35, 16)),
    _dark(oval(44, 31, 2.2, 2.8) + oval(56, 31, 2.2, 2.8)),
    _lines("M43 39C46 45 54 45 57 39"),
)
_RABBIT = _picture(
    _part(oval(14, 77, 9)),
    _part("M19 80C17 60 32 50 52 52C72 54 76 74 70 92L32 92C24 92 20 88 19 80Z"),
    _part("M66 34C60 20 62 3 70 3C79 4 79 22 74 36Z"),
    _part("M58 40C42 30 34 10 42 6C52 3 63 20 66 34Z"),
    _lines("M47 15L57 30"),
    _part("M50 48C50 36 59 30 69 31C81 32 91 43 91 52C91 62 78 66 68 66C57 66 50 58 50 48Z"),
    _dark(oval(74, 45, 2.9, 3.5) + oval(90, 50, 3.3)),
    _lines("M76 56C79 59 83 59 86 57M34 68C46 65 53 74 50 86"),
    _part(oval(44, 91, 15, 5)),
    _part(oval(73, 91, 9, 5)),
)
_CARROT = _picture(
    _part("M62 34C54 22 56 8 63 4C71 10 70 24 62 34Z"),
    _part("M66 38C76 30 90 29 96 37C92 44 78 46 66 38Z"),
    _part("M63 37C66 20 78 8 91 9C92 22 80 34 63 37Z"),
    _part("M8 92C6 86 26 46 42 32C50 25 58 28 65 35C72 42 75 50 68 58C54 74 14 94 8 92Z"),
    _lines("M35 41L45 50M59 66L50 58M24 59L32 66M39 79L34 74"),
)
_BOAT = _picture(
    _lines("M50 4L50 68"),
    _part("M50 4L66 9L50 15Z"),
    _part("M55 20C72 30 82 46 84 61L55 61Z"),
    _part("M45 22L45 61L17 61Z"),
    _part("M7 68L94 68C90 78 84 86 77 90L24 90C16 86 10 78 7 68Z"),
    _lines(oval(34, 77, 3.2) + oval(50, 77, 3.2) + oval(66, 77, 3.2)),
    _lines("M3 92C9 98 16 98 22 93C28 99 35 99 41 93C47 99 54 99 60 93C66 99 73 99 79 93"
           "C85 98 91 98 97 92"),
)  # fmt: skip
_ISLAND = _picture(
    _part("M8 90C20 66 80 66 92 90Z"),
    _part("M42 78C48 62 49 46 47 30L55 30C59 46 59 62 55 79Z"),
    _lines("M49 50L57 51M47 64L57 66"),
    _part("M51 28C44 8 26 3 15 13C28 15 38 22 51 28Z"),
    _part("M51 28C56 8 74 2 86 11C73 14 63 21 51 28Z"),
    _part("M51 28C32 17 13 28 11 46C24 36 38 34 51 28Z"),
    _part("M51 28C70 16 89 26 92 44C78 35 64 34 51 28Z"),
    _part(oval(45, 35, 5)),
    _part(oval(57, 35, 5)),
    _lines("M3 94C10 99 18 99 25 95M38 95C46 99 54 99 62 95M75 95C82 99 90 99 97 94"),
)
_CAT = _picture(
    _part("M32 90C8 92 2 72 7 57C10 50 18 52 16 60C13 72 18 82 32 81Z"),
    _part("M40 52C28 64 25 84 32 94L78 94C85 84 82 64 70 52Z"),
    _lines("M47 76L47 94M55 80L55 94M63 76L63 94"),
    _part("M30 27L30 4L46 16C52 14 58 14 64 16L80 4L80 27C90 48 74 60 55 60C36 60 20 48 30 27Z"),
    _dark(oval(44, 34, 3, 4) + oval(66, 34, 3, 4) + "M51 40L59 40L55 45Z"),
    _lines("M47 48C50 52 55 50 55 45C55 50 60 52 63 48"),
    _lines("M36 42L17 39M37 47L19 51M74 42L93 39M73 47L91 51"),
)
_WOOL = _picture(
    _lines("M56 84C70 96 78 82 84 82C92 82 90 94 97 92"),
    _part(oval(46, 50, 37)),
    _lines("M24 20C42 34 54 58 54 86M15 30C32 42 43 62 42 87M10 43C23 53 31 68 30 83"),
    _lines("M37 32C45 23 54 19 63 17M44 43C52 33 63 28 74 26M50 56C58 46 70 40 81 39"),
    _lines("M53 70C61 60 72 55 83 54"),
)

PAIRS: dict[PairName, Pair] = {
    "mouse": Pair("Help the mouse find the cheese.", _MOUSE, _CHEESE),
    "rocket": Pair("Fly the rocket to the planet.", _ROCKET, _PLANET),
    "bee": Pair("Help the bee find the flower.", _BEE, _FLOWER),
    "rabbit": Pair("Help the rabbit find the carrot.", _RABBIT, _CARROT),
    "boat": Pair("Sail the boat to the island.", _BOAT, _ISLAND),
    "cat": Pair("Help the cat find the wool.", _CAT, _WOOL),
}
