"""Declaring a setting. Its validation, its flag and its control in a lobby all follow from that."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar, cast

from mazerace.grid import MazeError

T = TypeVar("T")


class Declaration(NamedTuple):
    help: str = ""
    """For its flag. Without any, it has no flag of its own."""
    least: float | None = None
    most: float | None = None
    choices: tuple[str, ...] = ()
    flag: str | None = None
    """If it isn't the setting's name."""
    label: str = ""
    """For its control. Without one, a lobby doesn't offer it."""
    offers: Mapping[Any, str] = {}
    """The values that its control offers, each with its label."""
    unit: str = "{}"
    """How the control shows any other value."""
    is_main: bool = False
    """The control is shown without asking for more settings."""
    piece: str = ""
    """If it says how many of a piece a maze has, that piece's name."""


def setting(default: T, help: str = "", **declared: Any) -> T:
    metadata = {"declaration": Declaration(help, **declared)}
    return dataclasses.field(default=default, metadata=metadata)


def each(template: str, *values: int) -> dict[int, str]:
    return {value: template.format(value) for value in values}


def none_or_up_to(most: int) -> dict[int, str]:
    return {0: "none"} | each("{}", *range(1, most + 1))


@cache
def declarations(group: Any) -> dict[str, Declaration]:
    return {
        it.name: it.metadata.get("declaration", Declaration()) for it in dataclasses.fields(group)
    }


@dataclasses.dataclass(frozen=True, kw_only=True)
class Group:
    """Settings that belong together. Making a group with a bad value raises MazeError."""

    def __post_init__(self) -> None:
        for name, declared in declarations(cast(Any, type(self))).items():
            if (value := getattr(self, name)) is not None:
                _check(name, value, declared)

    @classmethod
    def part_of(cls, whole: object) -> Self:
        return cls(**{name: getattr(whole, name) for name in declarations(cast(Any, cls))})

    def but(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes)


def _check(name: str, value: Any, declared: Declaration) -> None:
    least, most, choices = declared.least, declared.most, declared.choices
    if choices and value not in choices:
        raise MazeError(f"There is no {name} {value!r}: choose from {', '.join(choices)}.")
    if least is not None and most is not None and not least <= value <= most:
        raise MazeError(f"The value of {name} must be from {least} to {most}, not {value}.")
    if least is not None and value < least:
        raise MazeError(f"The value of {name} must be {least} or more, not {value}.")
