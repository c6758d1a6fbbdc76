"""Players' names, and other text that strangers put on our screens."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Annotated

import regex
from msgspec import Meta

MAX_NAME = 24
"""In letters as a reader sees them, each of which may be several code points."""
MAX_NAME_CODE_POINTS = 5 * MAX_NAME
"""One letter can carry any number of marks, so they need a limit of their own."""
MAX_CHAT = 200

# Control characters, line breaks, and the marks that reverse the text after them.
_FORBIDDEN = r"\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"
_FORBIDDEN_PATTERN = re.compile(rf"[{_FORBIDDEN}\ud800-\udfff]")

# Letters and symbols that draw nothing: Hangul's fillers, empty Braille and the null notehead.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_LETTER = regex.compile(r"\X")
_NUMBER_SUFFIX = re.compile(r" \([0-9]{1,5}\)\Z")

Name = Annotated[str, Meta(max_length=MAX_NAME_CODE_POINTS + 8, pattern=rf"^[^{_FORBIDDEN}]+\Z")]
"""A name as a server gave it out: safe to draw, with room for a number after it."""
Sentence = Annotated[str, Meta(max_length=500, pattern=rf"^[^{_FORBIDDEN}]*\Z")]
Key = Annotated[str, Meta(min_length=16, max_length=128)]
"""The secret that a server knows a player by."""


class BadName(ValueError):
    """The message is fit to show a user."""


def checked_name(typed: str) -> str:
    """The name without surrounding spaces, or BadName. A suffix like " (2)" isn't counted."""
    if _FORBIDDEN_PATTERN.search(typed):
        raise BadName("A name can't hold control characters.")
    name = typed.strip()
    stem = _NUMBER_SUFFIX.sub("", name)
    if shortened(stem) != stem:
        raise BadName(f"A name can be at most {MAX_NAME} characters long.")
    if is_blank(name):
        raise BadName("A name can't be empty.")
    return name


def shortened(name: str, code_points: int = MAX_NAME_CODE_POINTS) -> str:
    """As many whole letters as a name may have, within so many code points."""
    kept = ""
    for letter in _LETTER.findall(name[: code_points + 1])[:MAX_NAME]:
        if len(kept) + len(letter) > code_points:
            break
        kept += letter
    return kept


def is_blank(text: str) -> bool:
    return all(unicodedata.category(character)[0] in "ZM" for character in _as_seen(text))


def distinct_name(name: str, taken: Collection[str]) -> str:
    """The name, or "Ada (2)" where there is already an Ada."""
    return _unlike(name, set(map(_as_seen, taken)))


def distinct_names(names: Iterable[str]) -> Iterator[str]:
    """Each name in turn, made distinct from those before it."""
    seen: set[str] = set()
    for name in names:
        distinct = _unlike(name, seen) if _as_seen(name) in seen else name
        seen.add(_as_seen(distinct))
        yield distinct


def _unlike(name: str, seen: set[str]) -> str:
    stem = shortened(_NUMBER_SUFFIX.sub("", name))
    candidates = (f"{stem} ({number})" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if _as_seen(candidate) not in seen)


def likeness(name: str) -> str:
    """The same for names that read alike, whatever their case or the number that a room added.

    Results are stored. Passing in one from an earlier release gives the current one for that name.
    """
    return re.sub(r"((^| )\(\d+\))+$", "", _as_seen(name))


def printable(text: str) -> str:
    """The text with anything that a terminal would obey replaced."""
    return _FORBIDDEN_PATTERN.sub("\N{REPLACEMENT CHARACTER}", text)


@lru_cache(4096)  # A crowd's names are compared with each newcomer's.
def _as_seen(name: str) -> str:
    spaced = _BLANKS.sub(" ", name)
    visible = "".join(character for character in spaced if unicodedata.category(character) != "Cf")
    folded = unicodedata.normalize("NFKC", visible).casefold()
    seen = " ".join(_IGNORABLE.sub("", folded).split())
    # Dropping a code point or changing a letter's case can leave more to be normalised.
    return seen if seen == name else _as_seen(seen)
