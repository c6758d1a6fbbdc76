"""Every figure on the results agrees with every other, and the verdict with the times."""

import re
from decimal import Decimal
from itertools import takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from mazerace.racing.medals import medal
from mazerace.racing.score import score
from mazerace.settings.flat import FlatSettings
from mazerace.wire.to_client import Outcome, Results, YourRun
from mazerace.wire.to_server import AskHint
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.tui.room import result_panels as panels
from mazerace_client.tui.room.report import Report
from mazerace_client.tui.room.result_panels import headline
from tests.support.mazes import ADA, FORK_ROUTE, WAYS, generate_course, race_on, replay_of, walk
from tests.support.network import eventually
from tests.support.screens import game
from tests.support.table import Table

KINDS = [{}, {"loops": 0.6}, {"loops": 0.6, "doors": 2}, {"portals": 2}, {"ice": True}]


def report_of(table, who, ghost=None):
    return Report(table.last(who, Results), who, table.last(who, YourRun), ghost)


@st.composite
def reports(draw):
    """A run that takes the best way with some slips, and may stop short."""
    kind = FlatSettings(width=21, height=15, **draw(st.sampled_from(KINDS)))
    table, random = Table(None, time_limit=600), draw(st.randoms(use_true_random=True))
    table.course = course = generate_course(kind, draw(st.integers(0, 5)))
    (who,) = table.race("Ada")
    for _ in range(draw(st.integers(0, 2))):
        table.send(who, AskHint())
    slips, gap = draw(st.sampled_from([0, 0.05, 0.3])), draw(st.sampled_from([0.067, 0.1, 0.3]))
    state = course.movement.states_along("")[0]
    for _ in range(draw(st.sampled_from([12, 500, 500]))):
        steps = {it: course.movement.step(state, way) for it, way in WAYS.items()}
        steps = {it: after for it, after in steps.items() if after}
        letter = min(steps, key=lambda it: course.steps_left.at(steps[it]))
        letter = random.choice(list(steps)) if random.random() < slips else letter
        table.walk(who, letter, gap)
        if not course.steps_left.at(state := steps[letter]):
            break
    table.wait(601)
    return report_of(table, who)


def seconds_in(line):
    minutes, rest = re.search(r"(?:(\d+):)?(\d+\.\d\d)( s)?$", line).group(1, 2)
    return 60 * int(minutes or 0) + Decimal(rest)


@settings(max_examples=60)
@given(reports())
def test_the_figures_agree(report):
    yours, lines = report.yours, [it.plain for it in panels.time_spent(report, 60, 999)]
    par_steps = int(re.match(r"Par, (\d+) steps", lines[0])[1])
    turns, lost = (
        int(it or 0) for it in re.match(r"(\d+) wrong turns?(?:, (\d+))?", lines[1]).groups()
    )
    listed = list(takewhile(re.compile(r" ?\d+ ").match, lines[lines.index("") + 1 :]))
    assert len(listed) == turns
    assert sum(int(re.search(r"(\d+) steps? *$", it)[1]) for it in listed) == lost <= yours.steps
    if yours.finished:
        assert par_steps + lost == yours.steps
        assert sum(map(seconds_in, lines[:4])) == seconds_in(lines[4])
    choices = [int(it) for it in re.findall(r"\d+", report.verdict_on_maze())]
    assert choices in ([], [report.review.right_choices, report.review.choices])
    assert choices == sorted(choices)

    mark = panels.turn_marker(1).style
    for size in ((21, 8), (42, 15), (63, 23)):
        picture = panels.picture_of(report).lines(*size, no_color=False)
        marks = [it.plain[a:b] for it in picture for a, b, style in it.spans if style == mark]
        numbers = "".join(str(it % 100) for it in range(1, turns + 1))
        assert sorted("".join(marks).replace(" ", "")) == sorted(numbers)


@settings(max_examples=60)
@given(reports())
def test_what_is_said_to_earn_the_next_medal_earns_it(report):
    yours, done, least = report.yours, report.review, report.results.medal_scores
    if (goal := report.next_medal()) is None:
        assert report.medal == "gold" or not yours.finished
        return
    turns = [done.wrong_turns[number - 1] for number in goal.without_turns]
    saved_ms = sum(it.cost_ms for it in turns) + goal.sooner_ms + done.hints_ms * goal.without_hints
    steps = yours.steps - sum(it.steps for it in turns)
    points = score(yours.time_ms - saved_ms, done.par_ms, steps, report.results.shortest)
    better = replace(yours, score=points, hints=0 if goal.without_hints else yours.hints)
    won = medal(least, better, done.choices, done.right_choices + goal.more_right_choices)
    rising = [None, "bronze", "silver", "gold"]
    assert rising.index(won) >= rising.index(goal.medal) == rising.index(report.medal) + 1
    assert goal.remedy() and yours.score + goal.points_short >= getattr(least, goal.medal)


def finished_alone():
    table = Table()
    table.walk(table.race("Ada")[0], FORK_ROUTE)
    return table


@pytest.mark.parametrize(
    ("ghost_later_ms", "verdict", "gap"),
    [
        (500, "You win!", "beat the ghost by 0.50 s"),
        (-100, "The ghost wins", "0.10 s behind the ghost"),
        (0, "A dead heat!", "level with the ghost"),
    ],
)
def test_a_ghost_race_says_who_won(ghost_later_ms, verdict, gap):
    table = finished_alone()
    yours = report_of(table, ADA).yours
    report = report_of(table, ADA, replace(yours, time_ms=yours.time_ms + ghost_later_ms))
    assert report.verdict() == verdict and gap in map(str, report.honours())


@pytest.mark.parametrize("is_first", [True, False])
def test_a_first_finish_is_not_called_a_personal_best(is_first):
    report = report_of(finished_alone(), ADA)
    report.outcome = Outcome(ADA, personal_best=True, first_finish=is_first)
    assert ("personal best" in map(str, report.honours())) != is_first


@pytest.mark.parametrize(("width", "height"), [(58, 1), (80, 1), (80, 3), (120, 3)])
def test_a_full_headline_is_shown_whole(width, height):
    report = report_of(finished_alone(), ADA)
    report.outcome = Outcome(ADA, first_finish=True, daily_place=112, rating=1512, rating_change=12)
    lines = headline(report, width, height)
    assert max(line.cell_len for line in lines) <= width
    for honour in report.honours():
        assert any(honour.plain in line for line in lines)


async def test_a_ghost_is_raced_among_pieces():
    race = race_on("SxX>.1#1~~G", pace=30)
    walk(race, ADA, "R" * 8, gap_ms=20_000)
    ghost = RecordedRun.all_in(replay_of(race))[0]
    assert ghost.path[4:6] == [(0, 4), (0, 7)] and ghost.standing.finished
    async with game(
        find_room=lambda to: to.against(ghost, race.rules, countdown=0), one_step=True
    ) as g:
        await g.sees("() ghost")
        for steps in range(1, 7):
            await g.press("right")
            await eventually(
                lambda n=steps: not g.session.race or len(g.session.race.runner.states) > n
            )
        await g.sees("You win!")
        await g.sees("beat the ghost by 2:")
        await g.sees("8/8")
