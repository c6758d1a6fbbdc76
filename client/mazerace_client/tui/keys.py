"""Which keys mean which direction or shortcut, in every keyboard layout that we know."""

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
_SHORTCUTS = "cqzysno"
# What the keys of those letters type, in the same layouts. A space stands for a key with no letter.
_SHORTCUT_LAYOUTS = {
    "Russian": "сйянытщ",
    "Ukrainian": "сйянітщ",
    "Greek": "ψ ζυσνο",
    "Hebrew": "ב זטדמם",
    "Arabic": "ؤضئغسىخ",
    "Persian": "زضظغسدخ",
    "Georgian": "ცქზყსნო",
    "Thai": "แๆผ ห น",
    "Korean": "ㅊㅂㅋㅛㄴㅜㅐ",
}
_LATIN_SHORTCUTS = {
    f"ctrl+{typed}": f"ctrl+{latin}"
    for layout in _SHORTCUT_LAYOUTS.values()
    for typed, latin in zip(layout, _SHORTCUTS, strict=True)
}


def with_latin_shortcut(event: events.Key) -> events.Key:
    """Under the kitty keyboard protocol, Ctrl comes with the letter of the layout in use."""
    latin = _LATIN_SHORTCUTS.get(event.key)
    return events.Key(latin, None) if latin else event


def direction_of(event: events.Key, *, number_pad: bool = True) -> Direction | None:
    """With NumLock on, the pad's keys are ordinary digits."""
    key = event.key.removeprefix("shift+")
    way = _ARROWS.get(key) or _LETTERS.get(event.character or key)
    return way or (_NUMBER_PAD.get(key) if number_pad else None)


def keys_for(way: Direction) -> str:
    """For a binding: the arrow and the letters."""
    return ",".join([way, *(typed for typed, meant in _LETTERS.items() if meant is way)])
