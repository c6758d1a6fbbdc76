"""What a challenge asks, in words."""

from mazerace.words import seconds


def time_to_beat(name: str, time_ms: int | None) -> str:
    return f"Beat {name}'s {seconds(time_ms)}" if time_ms else f"Finish what {name} couldn't"
