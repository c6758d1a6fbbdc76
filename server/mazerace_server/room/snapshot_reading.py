"""Reading a room's snapshot, whichever release stored it."""

from typing import Any

import msgspec
from msgspec import Struct

from mazerace.wire.codec import Malformed, decode_as
from mazerace_server.room.cup import POINTS
from mazerace_server.room.rulings import UNIDENTIFIED
from mazerace_server.room.snapshot import VERSION, Snapshot

Json = dict[str, Any]


class TooNew(Exception):
    """A later release stored this room, and can still read it."""


class _Header(Struct):
    version: int


def read_snapshot(data: bytes) -> Snapshot:
    """Raises Malformed or TooNew."""
    version = decode_as(data, _Header).version
    if version > VERSION:
        raise TooNew
    if version == 1:
        try:
            data = msgspec.json.encode(_from_version_1(msgspec.json.decode(data)))
        except (KeyError, TypeError, ValueError) as error:
            raise Malformed(f"it is not a whole room ({error!r})") from None
    return decode_as(data, Snapshot)


def _from_version_1(old: Json) -> Json:
    scores, seats, results = old["scores"], old["seats"], old["scores"]["results"]
    cup = scores["cup"] and _cup(scores["cup"], scores["history"])
    has_table_of_own = cup and cup["races"]
    return {
        "code": old["code"],
        "setup": old["setup"],
        "members": _members(seats, is_quick=old["is_quick"]),
        "scores": {
            "history": scores["history"],
            "wins": seats["wins"],
            "cup": cup,
            "former_cup": None if has_table_of_own else _cup_with_table(scores["table"]),
        },
        "results": results and results | {"racers": len(results["standings"])},
        "identities": {str(it["id"]): it["identity"] for it in seats["seats"]},
        "is_cut_off": old["is_cut_off"],
    }


def _members(old: Json, *, is_quick: bool) -> Json:
    """Version 1 had a host but no owner, and kept no names for the muted or the removed."""
    people = {it["id"]: it["key_hash"] or it["identity"] for it in old["seats"] if not it["bot"]}
    owner = old["maker"] or (None if is_quick else people.get(old["host"]))
    last_id, removals = old["last_id"], []
    if old["barred"]:
        last_id += 1
        removal = {"name": "Players removed earlier", "seat_ids": [last_id], "person": ""}
        removals = [removal | {"barred": old["barred"]}]
    person_of = {it["identity"]: it["key_hash"] or it["identity"] for it in old["seats"]}
    muted = {person_of.get(identity, identity) for identity in old["muted"]} - {owner}
    kind = "quick" if is_quick else "ordinary"
    return {
        "kind": "permanent" if old["maker"] else kind,
        "owner": owner,
        "last_id": last_id,
        "seats": old["seats"],
        "muted": dict.fromkeys(muted, ""),
        "removals": removals,
        "former_guests": old["leavers"],
    }


def _cup(old: Json, history: list[Any]) -> Json:
    played = old["played"]
    entrants = {
        identity: entrant["latest"]
        | {
            "points": entrant["points"],
            "first_round": 1 if identity in old["order_before"] else played,
        }
        for identity, entrant in old["entrants"].items()
    }
    races = [race for race, _ in reversed(history[:played])]
    return {"rounds": old["rounds"], "races": races, "entrants": entrants}


def _cup_with_table(rows: list[Json]) -> Json | None:
    """Of an earlier cup, version 1 kept only the totals. These rounds give the same table."""
    entrants = {}
    for number, row in enumerate(rows):
        wins = [POINTS[0]] * row["wins"]
        points = wins + [1] * (row["points"] - sum(wins))
        entrants[f"{UNIDENTIFIED} {number}"] = row | {"points": points or [0], "first_round": 1}
    return {"rounds": 0, "entrants": entrants} if entrants else None
