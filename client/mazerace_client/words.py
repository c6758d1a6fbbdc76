"""Numbers as people read them."""


def seconds(time_ms: int | None) -> str:
    """A finish time or a cost, to the hundredth."""
    if time_ms is None:
        return "did not finish"
    minutes, hundredths = divmod(round(time_ms / 10), 6000)
    return f"{minutes}:{hundredths / 100:05.2f}" if minutes > 0 else f"{time_ms / 1000:.2f} s"


def clock(elapsed_ms: float) -> str:
    minutes, tenths = divmod(int(elapsed_ms) // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def ordinal(place: int) -> str:
    is_teen = place % 100 in (11, 12, 13)
    return f"{place}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
