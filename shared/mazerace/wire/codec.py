"""JSON in and out, with every kind of bad input turned into one error."""

import re
from functools import cache
from typing import TypeVar

import msgspec
from msgspec import Struct

from mazerace.names import printable
from mazerace.piece_faults import is_about_a_piece, piece_fault

T = TypeVar("T")

PROTOCOL = 1

encode = msgspec.json.Encoder().encode


class Message(Struct, frozen=True, tag_field="type", gc=False):
    """One websocket text frame."""


class Malformed(ValueError):
    """The message says what is wrong, as the end of a sentence."""


def decode(data: bytes | str, decoder: "msgspec.json.Decoder[T]") -> T:
    try:
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        fault = piece_fault(error, decode(data, _ANY_JSON)) if is_about_a_piece(error) else None
        raise Malformed(fault or _plainly(error)) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Malformed("it is not valid JSON") from None


def decode_as(data: bytes | str, kind: type[T]) -> T:
    return decode(data, _decoder(kind))  # type: ignore[arg-type,no-any-return]


def validated(value: T) -> T:
    """Check a struct built in code: msgspec applies its limits only when decoding."""
    try:
        return msgspec.convert(msgspec.to_builtins(value), type(value))
    except msgspec.ValidationError as error:
        raise Malformed(_plainly(error)) from None


_decoder = cache(msgspec.json.Decoder)
_ANY_JSON = msgspec.json.Decoder()

_WORDING = (
    (r"(.*?)\.? - at `\$\.?(.*)`", r"\2: \1"),
    (r"Expected `(?:int|float)` <= (\d+)(?:\.0)?", r"must be at most \1"),
    (r"Expected `(?:int|float)` >= (\d+)(?:\.0)?", r"must be at least \1"),
    (r"Expected `(?:int|float)` > (\d+)(?:\.0)?", r"must be more than \1"),
    (r"Invalid (?:enum )?value", "there is no"),
    (r"Object missing required field `(\w+)`", r"\1 is missing"),
    (r": must", " must"),
    (r"Expected", "expected"),
    (r"`", ""),
)


def _plainly(error: msgspec.ValidationError) -> str:
    text = str(error)
    # The error may quote the input, which can be of any length.
    text = printable(text if len(text) < 200 else f"{text[:100]}…{text[-60:]}")
    for pattern, words in _WORDING:
        text = re.sub(pattern, words, text)
    return text[:1].lower() + text[1:].removesuffix(".")
