"""A race's results, put into words."""

import textwrap
from itertools import accumulate, pairwise

from rich.text import Text

from mazerace.movement.rule import Movement
from mazerace.racing.review import WrongTurn
from mazerace.racing.rules import time_at_pace_ms
from mazerace.racing.run import Standing
from mazerace.wire.to_client import Outcome, Results, YourRun
from mazerace.words import counted, ordinal, seconds, to_hundredth
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.session import Session
from mazerace_client.tui import palette
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, PLAIN, WARNING, cell

_NUMBERS_WIDTH = 46


class Report:
    def __init__(self, results: Results, you: int, your_run: YourRun | None) -> None:
        """Raises MazeError if the server sent an invalid maze."""
        self.results = results
        self.maze = results.maze.to_maze()
        self.yours = next((it for it in results.standings if it.id == you), None)
        self.outcome = next((it for it in results.outcomes if it.id == you), Outcome(you))
        self.review = your_run.review if your_run else None
        self.medal = your_run.medal if your_run else None
        self.share_line = your_run.share if your_run else None
        movement = Movement(self.maze)
        self.path = movement.path_of(results.route)
        self.trail = movement.path_of(your_run.run.route) if your_run else []

    def headline(self) -> Text:
        yours, outcome, field = self.yours, self.outcome, self.results.standings
        if yours is None:
            won = field and field[0].finished
            return Text(f" {field[0].name} wins" if won else " Nobody finished", BOLD)
        if not yours.finished:
            verdict = "You didn't finish"
        elif len(field) == 1:
            verdict = "Finished!"
        elif _is_dead_heat(yours, field[0]) and _is_dead_heat(yours, field[1]):
            verdict = "A dead heat!"
        else:
            verdict = "You win!" if yours.place == 1 else f"You came {ordinal(yours.place)}"
        parts = [Text(f" {verdict}", BOLD)]
        if self.medal:
            parts.append(Text(f" {self.medal} medal ", palette.MEDALS[self.medal]))
        if outcome.personal_best:
            parts.append(Text("personal best", GOOD))
        if outcome.daily_place:
            parts.append(Text(f"{ordinal(outcome.daily_place)} on today's board", GOOD))
        if outcome.rating is not None:
            parts.append(Text(f"rating {outcome.rating} ({outcome.rating_change or 0:+})"))
        if not self.results.saved:
            state = "waiting to be saved" if self.results.waiting else "not saved"
            parts.append(Text(state, palette.WARNING))
        return Text("   ").join(parts)

    def verdict_on_maze(self) -> list[Text]:
        """How hard the maze was, and how many of its choices the player got right."""
        maze = f"{self.results.difficulty or 'this'} maze".capitalize()
        lines = [Text(f"{maze}: {counted(self.results.choices, 'real choice')}", BOLD)]
        if (done := self.review) and done.choices:
            style = GOOD if done.right_choices == done.choices else PLAIN
            met = "" if done.choices == self.results.choices else " met"
            words = f"Right first time: {done.right_choices} of {done.choices}{met}"
            lines.append(Text.assemble((words, style)))
        return lines

    def breakdown(self, width: int, ghost: RecordedRun | None) -> list[Text]:
        """Par, and each thing that was added to it."""

        def line(label: str, time_ms: int, sign: str = "", bold: bool = False) -> Text:
            amount = f"{sign}{seconds(time_ms)}"
            style = BOLD if bold else PLAIN
            return Text.assemble(cell(label, width - 10), f"{amount:>9}", style=style)

        shortest, done, yours = self.results.shortest, self.review, self.yours
        parts = {f"Par, {counted(shortest, 'step')}": time_at_pace_ms(shortest, self.results.pace)}
        if done and yours:
            lost = sum(turn.steps for turn in done.wrong_turns)
            turns = counted(len(done.wrong_turns), "wrong turn")
            parts[f"{turns}, {lost} steps" if lost else turns] = done.wrong_turns_ms
            if done.still_ms is not None:
                parts["Standing still"] = done.still_ms
            parts[counted(yours.hints, "hint")] = done.hints_ms
        # Rounding the running totals, not the parts, keeps the sum true as shown.
        totals = [0, *(to_hundredth(total) for total in accumulate(parts.values()))]
        lines = [
            line(label, after - before, "+" if before else "")
            for label, (before, after) in zip(parts, pairwise(totals), strict=True)
        ]
        if done and yours and yours.time_ms is not None:
            lines.append(line("Your time", yours.time_ms, bold=True))
        if ghost and ghost.standing.time_ms:
            lines.append(line(f"Ghost of {ghost.run.name}", ghost.standing.time_ms))
        return lines

    def advice(self, width: int) -> list[Text]:
        """The costliest fault in the player's plan, and what the next medal takes."""
        faults = [it for it in self.review.wrong_turns if it.plan] if self.review else []
        worst = max(faults, key=lambda turn: turn.steps, default=None)
        sentences = [(f"{cost_of(worst)}." if worst else "", WARNING), (self._next_medal(), FAINT)]
        return [
            Text(line, style)
            for sentence, style in sentences
            for line in textwrap.wrap(sentence, max(1, width))
        ]

    def _next_medal(self) -> str:
        yours, least = self.yours, self.results.medal_scores
        if yours is None or not yours.finished or self.medal == "gold":
            return ""
        name, score = {
            None: ("Bronze", least.bronze),
            "bronze": ("Silver", least.silver),
            "silver": ("Gold", least.gold),
        }[self.medal]
        if yours.score < score:
            return f"{name} takes a score of {score}."
        if self.medal != "silver":
            return ""
        return "Gold takes no hints." if yours.hints else "Gold takes 7 choices in 8 right."

    def table(self, session: Session, width: int) -> list[Text]:
        name_width = min(32, width - _NUMBERS_WIDTH)
        columns = f"{'time':>9}{'steps':>11}{'hints':>6}{'score':>6}{'wins':>5}"
        heading = Text.assemble(" " * 7, cell("", name_width), columns, style=FAINT)
        return [heading, *(self._row(it, session, name_width) for it in self.results.standings)]

    def _row(self, standing: Standing, session: Session, name_width: int) -> Text:
        player = session.players.get(standing.id)
        is_ready = player is not None and player.ready and not player.bot
        bot, ready = "  bot" if standing.bot else "", "  ready" if is_ready else ""
        name = Text.assemble(standing.name, (bot, FAINT), (ready, GOOD))
        time = seconds(standing.time_ms) if standing.finished else "–"
        steps = f"{standing.steps}/{self.results.shortest}"
        return Text.assemble(
            f"{standing.place:>3} ",
            palette.swatch(palette.token_of(player, session.you)),
            " ",
            palette.fitted(name, name_width),
            f"{time:>9}{steps:>11}{standing.hints:>6}{standing.score:>6}",
            f"{player.wins if player else 0:>5}",
            style=BOLD if standing is self.yours else PLAIN,
        )


def cost_of(turn: WrongTurn) -> str:
    steps = counted(turn.steps, "step")
    return f"{turn.plan[0].upper()}{turn.plan[1:]} cost {steps}" if turn.plan else steps


def _is_dead_heat(one: Standing, other: Standing) -> bool:
    return (one.time_ms, one.steps) == (other.time_ms, other.steps)
