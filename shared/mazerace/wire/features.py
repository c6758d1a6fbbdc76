"""What protocol 1 has gained. Each side names what it speaks, in `join` and `welcome`."""

from enum import StrEnum


class Feature(StrEnum):
    AMEND = "amend"


FEATURES: tuple[str, ...] = tuple(Feature)
