"""The lobby's settings, which the host can turn. The main ones show, and the rest on request."""

import msgspec

from mazerace.racing.dials import DIALS, Dial
from mazerace.racing.settings import Settings
from mazerace.wire.features import FIRST_RELEASE_SETTINGS
from mazerace_client.core.session import Session
from mazerace_client.tui.widgets.choices import Choice, Choices


class LobbySettings(Choices):
    def __init__(self) -> None:
        super().__init__()
        self._shows_all = False

    def show_for(self, session: Session, settings: Settings) -> None:
        def flip() -> None:
            self._shows_all = not self._shows_all
            self.show_for(session, settings)

        dials = [dial for dial in DIALS if dial.applies_to(settings) and _is_known(dial, session)]
        main = [_line(dial, settings, session) for dial in dials if dial.is_main]
        rest = [_line(dial, settings, session) for dial in dials if not dial.is_main]
        more = Choice(
            "Fewer settings" if self._shows_all else "More settings…", turn=lambda _: flip()
        )
        self.offer([*main, more, *(rest if self._shows_all else [])])


def _is_known(dial: Dial, session: Session) -> bool:
    """A server of the first release ignores the newer settings."""
    return bool(session.server_features) or not FIRST_RELEASE_SETTINGS.isdisjoint(
        dial.options[0].changes
    )


def _line(dial: Dial, settings: Settings, session: Session) -> Choice:
    options = dial.options
    at = next((index for index, it in enumerate(options) if it.is_set_in(settings)), None)

    def turn(by: int) -> None:
        session.amend(**options[0 if at is None else (at + by) % len(options)].changes)

    values = msgspec.structs.asdict(settings)
    numbers = {name: f"{it:g}" if isinstance(it, float) else it for name, it in values.items()}
    shown = dial.unlisted.format_map(numbers) if at is None else options[at].label
    may_change = session.is_owner if dial.group == "room" else session.is_host
    return Choice(dial.label, value=shown, turn=turn if may_change else None)
