"""Which keys mean which direction, in every keyboard layout that we know."""

from textual import events

from mazerace.grid import Direction

_LATIN = "wasdhjkl"
_WAYS = [Direction(way) for way in ("up", "left", "down", "right", "left", "down", "up", "right")]
# A terminal reports letters, not keys. These are what the keys of WASD and hjkl type elsewhere.
_LAYOUTS = {
    "Russian": "цфывролд",
    "Ukrainian": "цфівролд",
    "Greek": "ςασδηξκλ",
    "Hebrew": "'שדגיחלך",
    "Arabic": "صشسياتنم",
    "Persian": "صشسیاتنم",
    "Georgian": "წასდჰჯკლ",
    "Thai": "ไฟหก้่าส",
    "Korean": "ㅈㅁㄴㅇㅗㅓㅏㅣ",
}
_LETTERS = {
    typed: way
    for case in (str.lower, str.upper)
    for layout in (_LATIN, *_LAYOUTS.values())
    for typed, way in zip(map(case, layout), _WAYS, strict=True)
}
_ARROWS = {way.value: way for way in Direction}
_NUMBER_PAD = {"8": Direction.UP, "4": Direction.LEFT, "2": Direction.DOWN, "6": Direction.RIGHT}


def direction_of(event: events.Key, *, number_pad: bool = True) -> Direction | None:
    """With NumLock on, the pad's keys are ordinary digits."""
    key = event.key.removeprefix("shift+")
    way = _ARROWS.get(key) or _LETTERS.get(event.character or key)
    return way or (_NUMBER_PAD.get(key) if number_pad else None)


def keys_for(way: Direction) -> str:
    """For a binding: the arrow and the letters."""
    return ",".join([way, *(typed for typed, meant in _LETTERS.items() if meant is way)])
