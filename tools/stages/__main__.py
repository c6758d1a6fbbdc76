"""The command line: python -m tools.stages --help"""

import argparse
import sys
from dataclasses import asdict
from pathlib import Path

from mazerace.campaign.stages import CHAPTERS, STAGES, stage_maze
from mazerace.grid import MazeError
from mazerace.maze import Maze
from mazerace.settings.groups import RaceRules
from tools.stages.drawings import drawing_of, file_text_of, maze_of
from tools.stages.measures import Measures
from tools.stages.medal_times import medal_times
from tools.stages.presses import PressGraph
from tools.stages.search import search
from tools.stages.sheet import contact_sheet


def _report(maze: Maze, pace: float) -> str:
    """Its last line, and the one for `shortest`, are as chapters.toml wants them."""
    lines = [f"{name} = {value}" for name, value in asdict(Measures.of(maze, pace)).items()]
    times = medal_times(PressGraph(maze), pace)
    medals = f"bronze = {times.bronze}, silver = {times.silver}, gold = {times.gold}"
    return "\n".join([*lines, f"fingerprint = {maze.fingerprint()}", f"medals_ms = {{ {medals} }}"])


def _parser() -> argparse.ArgumentParser:
    reads = argparse.ArgumentParser(add_help=False)
    reads.add_argument("drawing", type=Path)
    reads.add_argument("--pace", type=float, default=RaceRules().pace)
    parser = argparse.ArgumentParser(prog="python -m tools.stages")
    add = parser.add_subparsers(dest="command", required=True).add_parser
    add("draw", help="print a stage as a drawing").add_argument("id", choices=STAGES, metavar="ID")
    add("measure", parents=[reads], help="print a drawing's measures and medal times")
    add("file", parents=[reads], help="print a drawing as a stage's maze file")
    add("sheet", help="save a picture of every stage").add_argument("png", type=Path)
    searching = add("search", parents=[reads], help="fill in a sketch's ? and * tiles")
    searching.add_argument("--place", default="", help="pieces to place, such as SGxX11>>")
    searching.add_argument("--presses", type=int, default=12, help="the length to aim for")
    searching.add_argument("--tries", type=int, default=3000)
    searching.add_argument("--seed", type=int, default=1)
    return parser


def _run(asked: argparse.Namespace) -> None:
    match asked.command:
        case "draw":
            print(drawing_of(stage_maze(STAGES[asked.id])))
        case "measure":
            print(_report(maze_of(asked.drawing.read_text("utf-8")), asked.pace))
        case "file":
            print(file_text_of(maze_of(asked.drawing.read_text("utf-8"))), end="")
        case "sheet":
            mazes = {stage.title: stage_maze(stage) for stage in STAGES.values()}
            contact_sheet(mazes, max(len(it.stages) for it in CHAPTERS)).save(asked.png)
        case "search":
            sketch = asked.drawing.read_text("utf-8")
            found = search(
                sketch,
                asked.place,
                presses=asked.presses,
                pace=asked.pace,
                tries=asked.tries,
                seed=asked.seed,
            )
            print(found)
            print(_report(maze_of(found), asked.pace), file=sys.stderr)


if __name__ == "__main__":
    try:
        _run(_parser().parse_args())
    except (MazeError, OSError) as error:
        sys.exit(str(error))
