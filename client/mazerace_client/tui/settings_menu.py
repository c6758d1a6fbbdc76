"""Settings as lines of a menu, each turned through a list of sensible values."""

from collections.abc import Callable, Mapping
from typing import Any

from mazerace_client.tui.widgets.choices import Choice

Values = Mapping[Any, str]
"""Each value with its label, in order."""


def dial(label: str, value: Any, values: Values, choose: Callable[[Any], object] | None) -> Choice:
    """A line showing `value`, which need not be one of `values`. Without `choose` it is fixed."""

    def turn(by: int) -> None:
        assert choose is not None
        order = list(values)
        choose(order[(order.index(value) + by) % len(order)] if value in values else order[0])

    shown = values.get(value) or f"{value:g}"
    return Choice(label, value=shown, turn=turn if choose else None)
