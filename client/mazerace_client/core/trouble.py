"""Failures that a user can do something about. Each message is one plain sentence."""


class Trouble(Exception):
    """A server, room or port is out of reach."""

    exit_status = 1


class BadInput(Trouble):
    exit_status = 2


def refusal(code: str, message: str) -> Trouble:
    """A server's refusal, sorted by whose fault it is."""
    is_ours = code in ("bad_name", "bad_settings", "bad_maze", "too_large")
    return BadInput(message) if is_ours else Trouble(message)
