"""The settings as a lobby offers them. Both clients draw this list, so they offer the same."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from mazerace.campaign.stages import CHAPTERS
from mazerace.settings.declaration import declarations
from mazerace.settings.groups import (
    ALGORITHMS,
    DIFFICULTIES,
    SIZES,
    MazeSettings,
    RaceRules,
    RoomOptions,
)
from mazerace.settings.modes import MODES

ControlGroup = Literal["maze", "pieces", "rules", "room"]


class Option(Struct, frozen=True):
    label: str
    changes: dict[str, Any]


class SettingControl(Struct, frozen=True):
    label: str
    group: ControlGroup
    options: list[Option]
    unlisted: str
    """How to show a value that is none of the options, with settings' names in braces."""
    is_main: bool = False
    """Always shown. The others are under More settings."""

    @classmethod
    def of(cls, label: str, name: str, offers: Mapping[Any, str], unit: str = "{}") -> Self:
        """For one setting, with the values to offer and their labels."""
        options = [Option(text, {name: value}) for value, text in offers.items()]
        return cls(label, "maze", options, unit.replace("{}", f"{{{name}}}"))


def _declared(settings: type, group: ControlGroup) -> Iterator[SettingControl]:
    for name, it in declarations(settings).items():
        if it.label:
            control = SettingControl.of(it.label, name, it.offers, it.unit)
            yield replace(control, group="pieces" if it.piece else group, is_main=it.is_main)


_MODES = [Option(mode.title, mode.settings) for mode in MODES.values()]
_SIZES = [Option(f"{name} {w}×{h}", {"width": w, "height": h}) for name, (w, h) in SIZES.items()]
_GENERATORS = [Option(it, {"difficulty": it, "algorithm": "kruskal"}) for it in DIFFICULTIES]
_GENERATORS += [Option(it, {"difficulty": None, "algorithm": it}) for it in ALGORITHMS]
_STAGES = [Option("none", {"stage": None})] + [
    Option(f"{chapter_number}.{number} {stage.title}", {"stage": stage.id})
    for chapter_number, chapter in enumerate(CHAPTERS, 1)
    for number, stage in enumerate(chapter.stages, 1)
]
_CHAPTERS = [
    Option(f"{number} {it.title}", {"stage": it.stages[0].id, "rounds": len(it.stages)})
    for number, it in enumerate(CHAPTERS, 1)
]

CONTROLS = [
    SettingControl("Mode", "rules", _MODES, "custom", is_main=True),
    SettingControl("Stage", "rules", _STAGES, "{stage}", is_main=True),
    SettingControl("Chapter as a cup", "rules", _CHAPTERS, "none"),
    SettingControl("Size", "maze", _SIZES, "{width}×{height}"),
    SettingControl("Maze", "maze", _GENERATORS, "{algorithm}"),
    *_declared(MazeSettings, "maze"),
    *_declared(RaceRules, "rules"),
    *_declared(RoomOptions, "room"),
]
