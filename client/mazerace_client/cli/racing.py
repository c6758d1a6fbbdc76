"""Commands that lead to a race."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from mazerace.bots.levels import USUAL_BOTS
from mazerace.campaign.stages import stage_maze, stage_named
from mazerace.maze import Maze
from mazerace.racing.course import course_from
from mazerace.racing.daily import today
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import DailyMaze
from mazerace_client.cli.options import (
    FileOptions,
    MazeOptions,
    PlayerOptions,
    RaceOptions,
    bot_levels,
    source_of,
)
from mazerace_client.cli.serving import checked_port
from mazerace_client.cli.terminal import open_room, show, show_found
from mazerace_client.core.errors import BadInput
from mazerace_client.core.network.invite import Invite, RaceLink, server_url
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.stored.user_files import load_replay

if TYPE_CHECKING:
    from mazerace_client.core.launcher import JoinPlan, Launcher

_YOU, _RACE, _MAZE, _FILE = PlayerOptions(), RaceOptions(), MazeOptions(), FileOptions()


def menu(*, you: PlayerOptions = _YOU) -> None:
    from mazerace_client.tui.menu import MenuScreen

    show(you, MenuScreen)


def play(
    *,
    bots: int | None = None,
    ghost: str | None = None,
    stage: str | None = None,
    you: PlayerOptions = _YOU,
    race: RaceOptions = _RACE,
    maze: MazeOptions = _MAZE,
    file: FileOptions = _FILE,
) -> None:
    """Race bots, or a ghost, at once.

    Args:
        bots: How many bots. Three, unless there is a ghost.
        ghost: A replay file, to race its winner; or "best", for your best on --seed, --maze
            or --stage.
        stage: Race this stage of the campaign. `mazerace campaign --list` has their ids.
    """
    settings = race.settings_for(maze, stage)
    own_maze = file.load(race.maze) if race.maze else None
    usual_bots = 0 if ghost else USUAL_BOTS
    levels = bot_levels(usual_bots if bots is None else bots, settings)

    async def find_room(launcher: "Launcher") -> "JoinPlan":
        if ghost is None:
            return await launcher.solo(settings, own_maze, levels)
        if ghost == "best":
            recorded, replay = await launcher.best_run(_maze_raced(settings, own_maze))
        else:
            replay = load_replay(Path(ghost))
            recorded = RecordedRun.all_in(replay)[0]
        return await launcher.against(recorded, replay.settings, levels, settings.countdown)

    open_room(you, find_room)


def host(
    *,
    host: str = "0.0.0.0",
    port: int | None = None,
    bots: int = 0,
    stage: str | None = None,
    for_class: Annotated[bool, Parameter(name="--class", negative=())] = False,
    watch: Annotated[bool | None, Parameter(negative="--race")] = None,
    you: PlayerOptions = _YOU,
    race: RaceOptions = _RACE,
    maze: MazeOptions = _MAZE,
    file: FileOptions = _FILE,
) -> None:
    """Start a server and a room, and invite friends on your network.

    Args:
        host: The address to listen on. 127.0.0.1 keeps the room to this machine.
        port: The port to listen on: 8765 or, if that is taken, any.
        bots: How many bots to begin with.
        stage: Race this stage of the campaign. `mazerace campaign --list` has their ids.
        for_class: For a class or an event: 500 seats, hidden rivals, and a cup that you start.
        watch: Whether you watch or race. With --class you watch, and otherwise you race.
    """
    settings = race.settings_for(maze, stage, for_class=for_class)
    watch = for_class if watch is None else watch
    levels = bot_levels(bots, settings)
    own_maze = file.load(race.maze) if race.maze else None
    port = None if port is None else checked_port(port)
    open_room(
        you, lambda to: to.host(settings, own_maze, levels, listen_on=host, port=port, watch=watch)
    )


def join(
    invite: str | None = None,
    /,
    *,
    server: str | None = None,
    watch: bool = False,
    you: PlayerOptions = _YOU,
) -> None:
    """Join a room, or with no invite a quick race.

    Args:
        invite: http://host:port/rooms/CODE, or just the code. Or a link to a result, to beat it.
        server: The server for a bare code or a quick race. By default, the last one.
        watch: Watch without racing.
    """
    if link := RaceLink.found_in(invite or ""):
        _open_challenge(you, link)
        return

    async def find_room(launcher: "Launcher") -> "JoinPlan":
        known = server or launcher.profile.server
        if invite is not None:
            return await launcher.join(Invite.parse(invite, known), watch=watch)
        if known is None:
            raise BadInput("Give an invite, or --server URL for a quick race there.")
        return await launcher.quick_race(server_url(known), watch=watch)

    open_room(you, find_room)


def daily(
    *,
    server: str | None = None,
    day: date | None = None,
    ghost: bool = False,
    you: PlayerOptions = _YOU,
) -> None:
    """Race today's maze, which is the same for everybody.

    Args:
        server: Race on this server, where your first attempt goes on the day's board.
        day: Practise the maze of this day, given as 2026-12-25.
        ghost: Race the ghost of your best run on that maze.
    """

    async def find_room(launcher: "Launcher") -> "JoinPlan":
        best = None
        if ghost:
            best, _ = await launcher.best_run(course_from(DailyMaze(day or today())).maze)
        plan = await launcher.daily(server_url(server) if server else None, day)
        plan.ghost = best
        return plan

    open_room(you, find_room)


def _open_challenge(you: PlayerOptions, link: RaceLink) -> None:
    from mazerace_client.core.network.api import Api
    from mazerace_client.tui.challenge import ChallengeScreen

    asking = Api(link.server).challenge
    show_found(you, lambda _: asking(link.race, link.seat), partial(ChallengeScreen, link.server))


def _maze_raced(settings: FlatSettings, own_maze: Maze | None) -> Maze:
    if settings.stage:
        return stage_maze(stage_named(settings.stage))
    if own_maze is None and settings.seed is None:
        raise BadInput("Say which maze the ghost ran, with --seed or --maze.")
    return course_from(source_of(settings, own_maze)).maze
