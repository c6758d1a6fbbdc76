"""From a title as it was typed or pasted to one that the typeface can print."""

import unicodedata

from mazerace.drawing.typeface import missing_letters
from mazerace.grid import MazeError

MAX_TITLE = 80

_INVISIBLE = "Cf"
"""The category of soft hyphens, zero-width spaces and marks of direction."""
_HYPHENS = str.maketrans("\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "--")


def printable_title(typed: str) -> str:
    """Raises MazeError, naming the first letter that can't be printed."""
    visible = "".join(it for it in typed if unicodedata.category(it) != _INVISIBLE)
    title = unicodedata.normalize("NFC", " ".join(visible.split())).translate(_HYPHENS)
    if len(title) > MAX_TITLE:
        raise MazeError(f"A title can be at most {MAX_TITLE} characters long.")
    for letter in title:
        if not letter.isprintable() or missing_letters(letter):
            name = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
            raise MazeError(
                f"The title's {letter!r} ({name}) can't be printed: "
                "the typeface has Latin, Greek and Cyrillic letters."
            )
    return title
