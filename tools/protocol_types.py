"""Writes the browser's types from the msgspec types: python -m tools.protocol_types"""

import json
from pathlib import Path
from typing import Any, get_args

from msgspec import inspect

from mazerace.pieces import Pieces
from mazerace.racing.replay import Replay
from mazerace.settings.controls import SettingControl
from mazerace.settings.modes import Mode
from mazerace.wire import api, to_client, to_server

FILE = Path(__file__).parents[1] / "server/mazerace_server/static/net/protocol.d.ts"

_ANSWERS = (
    api.RoomSummary, api.RaceEntry, api.Calendar, api.PlayerProgress, api.Solved, api.Opened,
    api.RaceSummary, api.StageBoard, api.StageDetail, api.CampaignMap, api.Challenge,
    api.ReviewedRun,
)  # fmt: skip
_PLAIN = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.DateTimeType: "string",
    inspect.DateType: "string",
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def declarations() -> str:
    named = {"Tile": "[number, number]"}

    def type_of(kind: Any, *, is_sent: bool) -> str:
        def inner(it: Any) -> str:
            return type_of(it, is_sent=is_sent)

        match kind:
            case inspect.StructType() | inspect.DataclassType():
                named[kind.cls.__name__] = object_of(kind, is_sent=is_sent)
                return str(kind.cls.__name__)
            case inspect.EnumType():
                named[kind.cls.__name__] = " | ".join(json.dumps(it.value) for it in kind.cls)
                return str(kind.cls.__name__)
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.UnionType():
                return " | ".join(map(inner, kind.types))
            case inspect.TupleType():
                return f"[{', '.join(map(inner, kind.item_types))}]"
            case inspect.CollectionType():
                return f"Array<{inner(kind.item_type)}>"
            case inspect.DictType():
                return f"Record<string, {inner(kind.value_type)}>"
        return _PLAIN.get(type(kind), "unknown")

    def object_of(kind: Any, *, is_sent: bool) -> str:
        config = getattr(kind.cls, "__struct_config__", None)
        may_omit = is_sent or (config and config.omit_defaults)
        members = [f'type: "{kind.tag}"'] if config and config.tag else []
        for field in kind.fields:
            mark = "?" if may_omit and not field.required else ""
            members.append(f"{field.name}{mark}: {type_of(field.type, is_sent=is_sent)}")
        return f"{{ {'; '.join(members)} }}"

    for name, union in (("ToServer", to_server.ToServer), ("ToClient", to_client.ToClient)):
        messages = inspect.multi_type_info(get_args(union))
        named[name] = " | ".join(type_of(it, is_sent=name == "ToServer") for it in messages)
    others = Pieces, Replay, SettingControl, Mode, api.MazeData
    for kind in inspect.multi_type_info([*_ANSWERS, *others]):
        type_of(kind, is_sent=False)
    lines = (f"export type {name} = {body};\n" for name, body in sorted(named.items()))
    return "// Made by `make types` from the server's own types. Don't edit it.\n" + "".join(lines)


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8")
