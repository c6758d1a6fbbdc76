"""Settings as lines of a menu, each turned through a list of sensible values."""

from collections.abc import Callable, Mapping
from typing import Any

from mazerace.generators import ALGORITHMS
from mazerace_client.tui.widgets.choices import Choice

Values = Mapping[Any, str]
"""Each value with its label, in order."""

ALGORITHM_VALUES: Values = {name: name for name in ALGORITHMS}
LOOP_VALUES: Values = {0: "none", 0.1: "few", 0.3: "some", 0.6: "many", 1: "no dead ends"}


def dial(label: str, value: Any, values: Values, choose: Callable[[Any], object] | None) -> Choice:
    """A line showing `value`, which need not be one of `values`. Without `choose` it is fixed."""

    def turn(by: int) -> None:
        assert choose is not None
        order = list(values)
        choose(order[(order.index(value) + by) % len(order)] if value in values else order[0])

    shown = values.get(value) or (
        "×".join(map(str, value)) if isinstance(value, tuple) else f"{value:g}"
    )
    return Choice(label, value=shown, turn=turn if choose else None)
