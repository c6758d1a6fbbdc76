"""What the arena prints."""

import json
import sys
from collections.abc import Sequence

from msgspec import to_builtins
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from mazerace.words import counted, seconds
from mazerace_client.bots.marks import Mark, in_rank_order, problems_of
from mazerace_client.bots.tournament import Record, Tournament
from mazerace_client.cli.options import note

_NUMBERS = ("Rank", "Finished", "Faults", "Score", "Steps", "Time", "Wins")
_WIDTH_OF_A_FILE = 1000


def report_faults(records: Sequence[Record]) -> None:
    for record in records:
        for sentence in problems_of(record):
            note(sentence)


def print_json(tournament: Tournament, marks: Sequence[Mark]) -> None:
    # With every letter outside ASCII escaped, no console's encoding can spoil a name.
    seeds = tournament.seeds
    print(json.dumps({"bots": to_builtins(marks), "races": len(seeds), "seed": seeds[0]}))


def print_table(tournament: Tournament, marks: Sequence[Mark]) -> None:
    seeds, kind = tournament.seeds, tournament.settings.describe()
    print(f"{counted(len(seeds), 'race')}: {kind}, from --seed {seeds[0]}")
    columns = (Column(it, justify="right", no_wrap=True) for it in _NUMBERS)
    table = Table(Column("Bot", overflow="fold"), *columns, box=None, pad_edge=False)
    for it in in_rank_order(marks):
        steps = "" if it.median_steps is None else f"{it.median_steps:g}"
        time = seconds(it.mean_time_ms) if it.finished else ""
        cells = (it.rank, it.finished, it.faults, f"{it.mean_score:.2f}", steps, time, it.wins)
        table.add_row(Text(it.name), *map(str, cells))
    Console(width=None if sys.stdout.isatty() else _WIDTH_OF_A_FILE).print(table)
