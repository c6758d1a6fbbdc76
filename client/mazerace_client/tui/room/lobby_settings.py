"""The lobby's settings, which the host can turn."""

from functools import partial

from mazerace.racing.settings import SIZES, Settings
from mazerace_client.bots.levels import LEVELS
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.settings_menu import ALGORITHM_VALUES, LOOP_VALUES, Values, dial
from mazerace_client.tui.widgets.choices import Choice, Choices

_SIZES: Values = {size: f"{name} {size[0]}×{size[1]}" for name, size in SIZES.items()}
_MAZE: list[tuple[str, str, Values]] = [
    ("Algorithm", "algorithm", ALGORITHM_VALUES),
    ("Loops", "loops", LOOP_VALUES),
]
_RULES: list[tuple[str, str, Values]] = [
    ("Fog", "fog", {None: "off"} | {radius: f"sight {radius}" for radius in (8, 5, 3, 2)}),
    ("Pace", "pace", {pace: f"{pace} steps/s" for pace in (5, 10, 15, 20, 30)}),
    ("Hints", "hints", {hints: str(hints) for hints in (0, 1, 3, 5, 10)}),
    ("Time limit", "time_limit", {60 * n: f"{n} min" for n in (1, 2, 5, 10, 30)}),
]
_ROOM: list[tuple[str, str, Values]] = [
    ("Seats", "max_racers", {seats: str(seats) for seats in (2, 4, 8, 16, 32, 64)}),
    ("Room", "public", {False: "private", True: "public"}),
]


class LobbySettings(Choices):
    def show_for(self, local_player: LocalPlayer, settings: Settings) -> None:
        session = local_player.session

        def configure(**changes: object) -> None:
            session.amend(**changes)

        def dials(lines: list[tuple[str, str, Values]]) -> list[Choice]:
            def choose(name: str, value: object) -> None:
                configure(**{name: value})

            return [
                dial(
                    label,
                    getattr(settings, name),
                    values,
                    partial(choose, name) if session.is_host else None,
                )
                for label, name, values in lines
            ]

        def resize(size: tuple[int, int]) -> None:
            configure(width=size[0], height=size[1])

        if settings.daily:
            lines = [Choice("Maze", value="daily")]
        elif settings.own_maze:
            lines = [
                Choice("Maze", value=f"own, {settings.width}×{settings.height}"),
                *dials(_RULES),
            ]
        else:
            size = dial(
                "Size",
                (settings.width, settings.height),
                _SIZES,
                resize if session.is_host else None,
            )
            lines = [size, *dials(_MAZE + _RULES)]
        bots = [
            _bots(local_player, level) for level in LEVELS if session.is_host or local_player.crew
        ]
        self.offer([*lines, *bots, *dials(_ROOM)])


def _bots(local_player: LocalPlayer, level: str) -> Choice:
    def turn(by: int) -> None:
        (local_player.crew.add if by > 0 else local_player.crew.remove)(level)

    return Choice(f"{level.title()} bots", value=str(local_player.crew.count(level)), turn=turn)
