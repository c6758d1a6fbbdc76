"""The text that personal bests are kept by.

It is stored, so settings that a release knew must give the same text for ever: a new setting
adds words only when it is in use. Screens have their own wording, which is free to change.
"""

from mazerace.racing.modes import MODES
from mazerace.racing.settings import Settings


def kind_of(settings: Settings) -> str:
    if settings.daily:
        return "daily maze"
    generated = not settings.own_maze
    made = (settings.difficulty or settings.algorithm) if generated else "own maze"
    words = [f"{settings.width}×{settings.height} {made}"]
    if settings.loops and generated:
        words.append("loops")
    if settings.checkpoints:
        words.append(f"checkpoints {settings.checkpoints}")
    if settings.fog:
        words.append(f"fog {settings.fog}")
    if settings.pace != 15:
        words.append(f"pace {settings.pace:g}")
    if settings.seed is not None and generated:
        words.append("chosen seed")
    return ", ".join(words)


MODE_TITLES = {kind_of(mode.applied_to(Settings())): mode.title for mode in MODES.values()}
"""By kind."""
