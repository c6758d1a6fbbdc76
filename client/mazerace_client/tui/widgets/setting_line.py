"""A setting as a line of a menu, which the arrow keys turn through its options."""

from collections.abc import Callable, Mapping
from typing import Any

from mazerace.settings.controls import SettingControl
from mazerace_client.tui.widgets.choices import Choice

Change = Callable[[dict[str, Any]], object]


def setting_line(
    control: SettingControl, values: Mapping[str, Any], change: Change | None
) -> Choice:
    """Without `change`, the line can't be turned."""
    options = control.options
    at = next((at for at, it in enumerate(options) if it.changes.items() <= values.items()), None)

    def turn(by: int) -> None:
        assert change is not None
        change(options[0 if at is None else (at + by) % len(options)].changes)

    numbers = {name: f"{it:g}" if isinstance(it, float) else it for name, it in values.items()}
    shown = control.unlisted.format_map(numbers) if at is None else options[at].label
    return Choice(control.label, value=shown, turn=turn if change else None)
