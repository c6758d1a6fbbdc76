"""The text that personal bests are kept by.

It is stored, so settings that a release knew must give the same text for ever: a new setting
adds words only when it is in use. Screens have their own wording, which is free to change.
"""

from mazerace.campaign.stages import STAGES
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import MODES


def kind_of(settings: FlatSettings) -> str:
    if settings.daily:
        return "daily maze"
    if settings.stage:
        return f"stage {settings.stage}"
    generated = not settings.own_maze
    made = "rink" if settings.ice else settings.difficulty or settings.algorithm
    words = [f"{settings.width}×{settings.height} {made if generated else 'own maze'}"]
    if settings.shape and generated:
        words.append(settings.shape)
    if settings.loops and generated and not settings.ice:
        words.append("loops")
    words += [f"{name} {count:d}" for name, count in settings.piece_counts().items()]
    if settings.fog:
        words.append(f"fog {settings.fog}")
    if settings.pace != 15:
        words.append(f"pace {settings.pace:g}")
    if settings.seed is not None and generated:
        words.append("chosen seed")
    return ", ".join(words)


MODE_TITLES = {kind_of(mode.applied_to(FlatSettings())): mode.title for mode in MODES.values()}
"""By kind."""
MODE_TITLES |= {kind_of(FlatSettings(stage=it.id)): it.title for it in STAGES.values()}
