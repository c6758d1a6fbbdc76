"""A flag for every setting, made from its declaration."""

from dataclasses import fields, make_dataclass
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from cyclopts import Parameter

from mazerace.settings.declaration import declarations
from mazerace.settings.groups import MazeSettings, RaceRules, RoomOptions


def _flags_for(*groups: type) -> Any:
    """A dataclass that cyclopts can fill in. A flag that wasn't given stays None."""
    flags = []
    for group in groups:
        for field in fields(group):
            declared = declarations(group)[field.name]
            if not declared.help:
                continue
            help = declared.help
            if declared.most:
                help += f" From {declared.least} to {declared.most}."
            if isinstance(field.default, float | int) and field.default:
                help += f" By default, {field.default:g}."
            parameter = Parameter(name=declared.flag, help=help)
            flags.append((field.name, Annotated[field.type | None, parameter], None))  # type: ignore[operator]
    return make_dataclass("Flags", flags, kw_only=True)


def given(flags: object, group: type) -> dict[str, Any]:
    values = {name: getattr(flags, name, None) for name in declarations(group)}
    return {name: value for name, value in values.items() if value is not None}


if TYPE_CHECKING:
    MazeFlags: TypeAlias = object
    RaceFlags: TypeAlias = object
else:
    MazeFlags, RaceFlags = _flags_for(MazeSettings), _flags_for(RaceRules, RoomOptions)
