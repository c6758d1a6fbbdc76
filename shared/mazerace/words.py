"""Numbers as people read them."""


def to_hundredth(time_ms: int) -> int:
    return (time_ms + 5) // 10 * 10


def seconds(time_ms: int | None) -> str:
    """A finish time or a cost, to the hundredth."""
    if time_ms is None:
        return "did not finish"
    minutes, rest_ms = divmod(to_hundredth(time_ms), 60_000)
    return f"{minutes}:{rest_ms / 1000:05.2f}" if minutes else f"{rest_ms / 1000:.2f} s"


def clock(elapsed_ms: float) -> str:
    minutes, tenths = divmod(int(elapsed_ms) // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def ordinal(place: int) -> str:
    if place % 100 in (11, 12, 13):
        return f"{place}th"
    return str(place) + {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
