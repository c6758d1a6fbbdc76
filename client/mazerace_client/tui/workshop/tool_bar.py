"""The line of tools. Each can be clicked."""

from rich.text import Text
from textual import events

from mazerace_client.tui.palette import CHOSEN, FAINT, PLAIN
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.workshop.canvas import Canvas
from mazerace_client.tui.workshop.tools import Tool

_LABEL = " Place "


class ToolBar(TextBox):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._columns: dict[Tool, range] = {}

    def draw(self) -> None:
        self.display = self._canvas.playing is None
        tools, chosen, width = list(Tool), self._canvas.tools.chosen, self.app.size.width
        # On a narrow screen the first tools make way, so that the chosen one always shows.
        while tools[0] is not chosen and self._columns_of(tools)[chosen].stop >= width:
            del tools[0]
        self._columns = self._columns_of(tools)
        names = ((f" {tool} ", CHOSEN if tool is chosen else PLAIN) for tool in tools)
        self.show(Text.assemble((_LABEL, FAINT), *names))

    def on_resize(self) -> None:
        self.draw()

    def on_click(self, event: events.Click) -> None:
        for tool, columns in self._columns.items():
            if event.x in columns:
                self._canvas.choose(tool)

    @staticmethod
    def _columns_of(tools: list[Tool]) -> dict[Tool, range]:
        columns, left = {}, len(_LABEL)
        for tool in tools:
            columns[tool] = range(left, left + len(tool) + 2)
            left = columns[tool].stop
        return columns
