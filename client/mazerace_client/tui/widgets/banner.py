"""A screen's name: in large letters where there is space, with a remark beside it."""

from rich.text import Text

from mazerace_client.tui.large_letters import large_letters
from mazerace_client.tui.palette import ACCENT, FAINT
from mazerace_client.tui.widgets.panel import Panel


class Banner(Panel):
    def __init__(self, words: str) -> None:
        super().__init__("banner")
        self._words = words
        self.remark("")

    def remark(self, remark: str) -> None:
        def lines(_width: int, height: int) -> list[Text]:
            large = large_letters(self._words)
            rows = large if 0 < len(large) <= height else [self._words]
            shown = [Text.assemble(" ", (row, ACCENT)) for row in rows]
            shown[len(shown) // 2].append(f"   {remark}", FAINT)
            return shown

        self.draw("", lines)
