"""What the symbols in a maze file mean. Letters count in either case."""

WALLS = "#X%█▓■"
FLOORS = " .-_·"
NARROW_FLOOR = "_"
"""Floor that is always one tile, however the walls around it pair up."""
STAR = "*"
"""A wall where there is no other; otherwise an end, or a path between the ends."""
DIGITS = "01"
"""One is wall and the other floor."""
BOTH_ENDS = "&"
CHECKPOINT = "C"
END_PAIRS = ("SG", "SE", "SF", "AB", "PG", "23")
PACMAN, PELLET = "P", "."
SEPARATORS = ",;\t"

MARKERS = frozenset("".join(END_PAIRS) + BOTH_ENDS + CHECKPOINT)
MAYBE_ENDS = "".join(MARKERS) + STAR
KNOWN = frozenset(MAYBE_ENDS + WALLS + FLOORS + DIGITS)
