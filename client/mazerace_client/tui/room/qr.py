"""The invite as a QR code, for a friend's phone."""

from functools import lru_cache

import segno
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult

from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.text_box import TextBox

_QUIET_ZONE = 3
_INK = Style(color="color(231)", bgcolor="color(16)")


def qr_lines(text: str) -> list[str]:
    """Two rows of modules to a line. Light modules are drawn, and dark ones left blank."""
    rows = [list(row) for row in segno.make_qr(text, error="l").matrix_iter(border=_QUIET_ZONE)]
    rows.append(rows[-1])
    return [
        "".join("█▀▄ "[2 * bool(upper) + bool(lower)] for upper, lower in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=False)
    ]


@lru_cache(4)
def qr_code(text: str) -> list[Text]:
    return [Text.assemble((line, _INK)) for line in qr_lines(text)]


class QrScreen(GameScreen):
    ABOUT = "A phone on the same network opens the invite in its browser."

    def __init__(self, invite: str) -> None:
        super().__init__()
        self._invite = invite
        self._code = qr_code(invite)

    def least_size(self) -> tuple[int, int]:
        return len(self._code[0]), len(self._code) + 1

    def body(self) -> ComposeResult:
        yield TextBox(*self._code, Text(self._invite), centred=True, classes="fill")
