"""Room codes, as a server makes them and as people type or paste them."""

import re

# Without the pairs that look alike: 0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
CODE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 6


def room_code(typed: str) -> str:
    """Without the spaces or dashes that split it up, or the punctuation of a sentence round it."""
    return re.sub(r"[\W_]", "", typed).upper()
