"""Capitals and digits three lines high, for the game's name and a race's verdict."""

_GLYPHS = {
    "A": "▄▀▄|█▀█|▀ ▀", "C": "█▀▀|█  |▀▀▀", "D": "█▀▄|█ █|▀▀ ", "E": "█▀▀|█▀▀|▀▀▀",
    "F": "█▀▀|█▀▀|▀  ", "G": "█▀▀▀|█ ▀█|▀▀▀▀", "H": "█ █|█▀█|▀ ▀", "I": "▀█▀| █ |▀▀▀",
    "M": "█▄ ▄█|█ ▀ █|▀   ▀", "N": "█▄ █|█ ▀█|▀  ▀", "O": "█▀█|█ █|▀▀▀", "R": "█▀█|█▀▄|▀ ▀",
    "S": "█▀▀|▀▀█|▀▀▀", "T": "▀█▀| █ | ▀ ", "U": "█ █|█ █|▀▀▀", "W": "█   █|█▄▀▄█|▀   ▀",
    "Y": "█ █|▀█▀| ▀ ", "Z": "▀▀█|▄▀ |▀▀▀", "0": "█▀█|█ █|▀▀▀", "1": "▄█ | █ |▀▀▀",
    "2": "▀▀█|█▀▀|▀▀▀", "3": "▀▀█| ▀█|▀▀▀", "4": "█ █|▀▀█|  ▀", "5": "█▀▀|▀▀█|▀▀▀",
    "6": "█▀▀|█▀█|▀▀▀", "7": "▀▀█|  █|  ▀", "8": "█▀█|█▀█|▀▀▀", "9": "█▀█|▀▀█|▀▀▀",
    "J": "  █|▄ █| ▀ ", "L": "█  |█  |▀▀▀",
    "!": "█|▀|▀", "'": "█| | ", " ": "  |  |  ",
}  # fmt: skip


def large_letters(words: str) -> list[str]:
    """No lines at all if one of the letters has no large form."""
    if not set(words.upper()) <= _GLYPHS.keys():
        return []
    glyphs = (_GLYPHS[letter].split("|") for letter in words.upper())
    return [" ".join(line) for line in zip(*glyphs, strict=True)]
