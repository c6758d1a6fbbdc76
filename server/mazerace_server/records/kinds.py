"""The text that personal bests are kept by.

It is stored, so settings that a release knew must give the same text for ever: a new setting
adds words only when it is in use. Screens have their own wording, which is free to change.
"""

from mazerace.racing.settings import Settings


def kind_of(settings: Settings) -> str:
    if settings.daily:
        return "daily maze"
    generated = not settings.own_maze
    words = [
        f"{settings.width}×{settings.height} {settings.algorithm if generated else 'own maze'}"
    ]
    if settings.loops and generated:
        words.append("loops")
    if settings.fog:
        words.append(f"fog {settings.fog}")
    if settings.pace != 15:
        words.append(f"pace {settings.pace:g}")
    if settings.seed is not None and generated:
        words.append("chosen seed")
    return ", ".join(words)
