"""Hiding names. Every message and every answer of the API passes through `NameMask.apply`."""

from functools import cache
from typing import Any, TypeVar, get_args

from msgspec import Struct, structs

from mazerace.names import Name, likeness

HIDDEN = "Hidden name"

T = TypeVar("T")


class NameMask:
    def __init__(self) -> None:
        self.hidden: frozenset[str] = frozenset()
        """The likenesses of the names that an operator has hidden."""

    def apply(self, value: T) -> T:
        """A copy in which every field of the type `Name` is masked, at any depth."""
        return self._masked(value) if self.hidden else value

    def _masked(self, value: Any) -> Any:
        if isinstance(value, str):
            return HIDDEN if likeness(value) in self.hidden else value
        if isinstance(value, list | tuple):
            return [self._masked(item) for item in value]
        if isinstance(value, Struct) and (fields := _fields_with_names(type(value))):
            return structs.replace(value, **{it: self._masked(getattr(value, it)) for it in fields})
        return value


@cache
def _fields_with_names(kind: type[Struct]) -> list[str]:
    return [field.name for field in structs.fields(kind) if _may_hold_name(field.type)]


def _may_hold_name(hint: object) -> bool:
    if isinstance(hint, type) and issubclass(hint, Struct):
        return bool(_fields_with_names(hint))
    return hint == Name or isinstance(hint, TypeVar) or any(map(_may_hold_name, get_args(hint)))
