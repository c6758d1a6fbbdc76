"""Saying, before a daily race, whether it counts."""

from rich.text import Text

from mazerace.wire.to_client import Daily
from mazerace.words import counted
from mazerace_client.tui.palette import BOLD, GOOD


def daily_notice(daily: Daily) -> Text:
    streak = f" Your streak is {counted(daily.streak, 'day')}." if daily.streak else ""
    if daily.counts:
        return Text.assemble(("This try counts", GOOD), f": it is your one for today.{streak}")
    return Text.assemble(("Practice", BOLD), f": this try doesn't count.{streak}")
