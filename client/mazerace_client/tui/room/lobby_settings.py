"""The lobby's settings, which the host can change. The main ones show, and the rest on request."""

from mazerace.settings.controls import CONTROLS, SettingControl
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import RULES_FIXED_BY_STAGE
from mazerace.wire.to_server import Amend
from mazerace_client.core.session import Session
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.setting_line import setting_line


class LobbySettings(Choices):
    def __init__(self) -> None:
        super().__init__()
        self._shows_all = False

    def show_for(self, session: Session, settings: FlatSettings) -> None:
        def flip(_: int = 1) -> None:
            self._shows_all = not self._shows_all
            self.show_for(session, settings)

        main: list[Choice] = []
        rest: list[Choice] = []
        for control in CONTROLS:
            if _is_fixed(control, settings):
                continue
            may_change = session.is_owner if control.group == "room" else session.is_host
            change = (lambda changes: session.send(Amend(changes))) if may_change else None
            section = main if control.is_main else rest
            section.append(setting_line(control, vars(settings), change))
        more = Choice("Fewer settings" if self._shows_all else "More settings…", flip, turn=flip)
        self.offer([*main, more, *(rest if self._shows_all else [])])


def _is_fixed(control: SettingControl, settings: FlatSettings) -> bool:
    if settings.daily:
        return control.group != "room"
    if settings.stage:
        names = {name for option in control.options for name in option.changes}
        return control.group in ("maze", "pieces") or names <= set(RULES_FIXED_BY_STAGE)
    return settings.own_maze and control.group == "maze"
