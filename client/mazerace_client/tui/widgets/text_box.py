"""A few lines of styled text. They are never read as markup, and only changed ones redraw."""

from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from mazerace_client.tui.palette import PLAIN


class TextBox(Widget):
    def __init__(
        self, *lines: Text, centred: bool = False, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.lines = list(lines)
        self._centred = centred

    def show(self, *lines: Text) -> None:
        before, self.lines = self.lines, list(lines)
        if len(before) != len(lines):
            self.refresh(layout=True)
            return
        for y, (old, new) in enumerate(zip(before, lines, strict=True)):
            if old != new or old.style != new.style:
                self.refresh(Region(0, y + self._top, self.size.width, 1))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines)

    def render_line(self, y: int) -> Strip:
        width, index = self.size.width, y - self._top
        if not 0 <= index < len(self.lines):
            return Strip.blank(width, PLAIN)
        line = Text.assemble(self.lines[index])
        line.truncate(width, overflow="ellipsis")
        if self._centred:
            line.align("center", width)
        segments = Segment.apply_style(line.render(self.app.console), PLAIN)
        return Strip(segments).adjust_cell_length(width, PLAIN)

    @property
    def _top(self) -> int:
        return max(0, (self.size.height - len(self.lines)) // 2) if self._centred else 0
