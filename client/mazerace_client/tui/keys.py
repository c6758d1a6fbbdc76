"""Which keys mean which direction or shortcut, in every keyboard layout that we know."""

from textual import events

from mazerace.grid import Direction

_LATIN = "wasdhjklcqzynortxu"
# A terminal reports letters, not keys. These are what the keys of those letters type elsewhere.
# A space stands for a key that types nothing of use.
_LAYOUTS = {
    "Russian": "цфывролдсйянтщкечг",
    "Ukrainian": "цфівролдсйянтщкечг",
    "Greek": "ςασδηξκλψ ζυνορτχθ",
    "Hebrew": "'שדגיחלךב זטמםראסו",
    "Arabic": "صشسياتنمؤضئغىخقفءع",
    "Persian": "صشسیاتنمزضظغدخقفطع",
    "Georgian": "წასდჰჯკლცქზყნორტხუ",
    "Thai": "ไฟหก้่าสแๆผ  นพะป ",
    "Korean": "ㅈㅁㄴㅇㅗㅓㅏㅣㅊㅂㅋㅛㅜㅐㄱㅅㅌㅕ",
}
_LATIN_OF = {
    case(typed): latin
    for case in (str.lower, str.upper)
    for layout in (_LATIN, *_LAYOUTS.values())
    for typed, latin in zip(layout, _LATIN, strict=True)
    if typed != " "
}
_STEERING = {Direction.UP: "wk", Direction.LEFT: "ah", Direction.DOWN: "sj", Direction.RIGHT: "dl"}
_LETTERS = {
    typed: way
    for typed, latin in _LATIN_OF.items()
    for way, letters in _STEERING.items()
    if latin in letters
}
_ARROWS = {way.value: way for way in Direction}
_NUMBER_PAD = {"8": Direction.UP, "4": Direction.LEFT, "2": Direction.DOWN, "6": Direction.RIGHT}
_LATIN_SHORTCUTS = {
    f"ctrl+{typed}": f"ctrl+{latin}" for typed, latin in _LATIN_OF.items() if not typed.isascii()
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
    return f"{way},{in_every_layout(_STEERING[way])}"


def in_every_layout(letters: str) -> str:
    """For a binding: whatever the keys of these Latin letters type."""
    return ",".join(typed for typed, latin in _LATIN_OF.items() if latin in letters)
