"""Commands for bots that people write."""

import contextlib
import secrets
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean

from mazerace.bots.levels import LEVELS
from mazerace.bots.pilot import piloted
from mazerace.names import checked_name
from mazerace.racing.course import course_from
from mazerace.racing.daily import today
from mazerace.racing.replay import Replay
from mazerace.settings.grouped import Settings
from mazerace.settings.groups import MAX_IN_SIGHT
from mazerace.wire.codec import encode
from mazerace.wire.to_client import Results, ToClient, Welcome
from mazerace.words import counted, ordinal, seconds
from mazerace_client.bots.tournament import MOST_HANGS, Contender, run_races
from mazerace_client.bots.user_bot import UserBot
from mazerace_client.cli.options import FileOptions, MazeOptions, RaceOptions, note, source_of
from mazerace_client.cli.progress import progress_bar
from mazerace_client.core.errors import BadInput
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.stored.user_files import make_folder, name_endings, save_beside_others

_RACE, _MAZE, _FILE = RaceOptions(), MazeOptions(), FileOptions()
_MOST_RACES = 10_000
_SHORT_SEEDS = 1_000_000
_FAULTS_SHOWN = 3


def bot(file: Path, invite: str, /, *, name: str | None = None, server: str | None = None) -> None:
    """Race a bot that you wrote in a room, until Ctrl+C.

    Args:
        file: Python that defines class Bot with choose(self, view).
        invite: http://host:port/rooms/CODE, or just the code.
        name: By default, the file's.
        server: The server for a bare code.
    """
    import asyncio

    from mazerace_client.bots.bot import Bot

    def report(message: ToClient | None) -> None:
        if isinstance(message, Welcome):
            note("In the room. It races when the others are ready, or once alone after a moment.")
        for it in message.standings if isinstance(message, Results) else ():
            if it.id == racer.session.you:
                result = f"{seconds(it.time_ms)}, {counted(it.steps, 'step')}"
                print(f"{ordinal(it.place)}: {result}", flush=True)

    room = Invite.parse(invite, server)
    with UserBot(file) as user_bot:
        bot_name = checked_name(name or user_bot.name)
        racer = Bot(room, bot_name, user_bot.driver, races_alone=True, on_forfeit=note)
        racer.session.listeners.append(report)
        asyncio.run(racer.run())


def arena(
    *bots: str,
    races: int = 20,
    json: bool = False,
    replays: Path | None = None,
    race: RaceOptions = _RACE,
    maze: MazeOptions = _MAZE,
    file: FileOptions = _FILE,
) -> None:
    """Race bots against each other offline, without waiting, and print a table.

    Args:
        bots: Each is a file that defines class Bot, or easy, medium or hard.
        races: How many. Their seeds count up from --seed.
        json: Print the table as JSON.
        replays: Save each race in this folder, to watch with the replay command.
    """
    if not 1 <= len(bots) <= MAX_IN_SIGHT:
        raise BadInput(f"Name from 1 to {MAX_IN_SIGHT} bots: files, or {', '.join(LEVELS)}.")
    if not 1 <= races <= _MOST_RACES:
        raise BadInput(f"There can be from 1 to {_MOST_RACES:,} races, not {races}.")
    settings = race.settings(maze)
    first_seed = secrets.randbelow(_SHORT_SEEDS) if settings.seed is None else settings.seed
    settings = settings.but(seed=None)
    own = course_from(source_of(settings, file.load(race.maze))) if race.maze else None
    if own:
        settings = Settings.of(settings.but(own_maze=True), own.maze, today()).flat
    seeds = range(first_seed, first_seed + races)
    courses = (
        (seed, own or course_from(source_of(settings.but(seed=seed), None))) for seed in seeds
    )
    ending = ""
    if replays:
        make_folder(replays)
        ending = _unused_ending(replays)

    with contextlib.ExitStack() as stack, progress_bar("Racing") as progress:
        contenders = [_contender(it, stack) for it in bots]
        for number, ended in enumerate(run_races(contenders, settings, courses), start=1):
            progress(number / races)
            if replays:
                seeded = settings.but(seed=seeds[number - 1])
                replay = Replay.of(ended, seeded, secrets.token_hex(8), datetime.now(UTC))
                stem = f"race-{number:0{len(str(races))}}{ending}"
                save_beside_others(stem, ".json", replay.encode(), replays)

    if ending:
        note(f"There were replays in that folder already, so the new ones end in {ending}.json.")
    for contender in contenders:
        _report_faults(contender)
    if json:
        rows = [{"name": c.name, "finished": len(c.finishes), "wins": c.wins} for c in contenders]
        print(encode({"bots": rows, "races": races, "seed": first_seed}).decode())
    else:
        print(f"{counted(races, 'race')}: {settings.describe()}, from --seed {first_seed}")
        _print_table(contenders)


def _unused_ending(folder: Path) -> str:
    """An ending that no replay in the folder has, so that all of this run's can share it."""
    return next(it for it in name_endings() if not any(folder.glob(f"race-*{it}.json")))


def _contender(typed: str, stack: contextlib.ExitStack) -> Contender:
    if typed in LEVELS:
        return Contender(typed, piloted(LEVELS[typed]))
    user_bot = stack.enter_context(UserBot(Path(typed)))
    return Contender(user_bot.name, user_bot.driver)


def _report_faults(contender: Contender) -> None:
    numbers: dict[str, list[int]] = {}
    for number, fault in contender.faults:
        numbers.setdefault(fault, []).append(number)
    for fault, (first, *others) in list(numbers.items())[:_FAULTS_SHOWN]:
        note(f"{fault} It lost race {first}{f' and {len(others)} more' if others else ''}.")
    if (hidden := len(numbers) - _FAULTS_SHOWN) > 0:
        note(f"{contender.name} had {counted(hidden, 'other fault')}.")
    if contender.is_retired:
        note(f"{contender.name} hung {MOST_HANGS} times running, so it sat out any later races.")


def _print_table(contenders: list[Contender]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    numbers = ("Wins", "Finished", "Faults", "Mean time", "Mean steps")
    table = Table("Bot", *(Column(it, justify="right") for it in numbers), box=None, pad_edge=False)
    for it in sorted(contenders, key=lambda it: (-it.wins, -len(it.finishes))):
        cells = [str(count) for count in (it.wins, len(it.finishes), len(it.faults))]
        if it.finishes:
            time_ms = round(mean(standing.time_ms or 0 for standing in it.finishes))
            cells += [seconds(time_ms), f"{mean(standing.steps for standing in it.finishes):.0f}"]
        table.add_row(Text(it.name), *cells)
    Console().print(table)
