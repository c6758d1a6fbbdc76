import contextlib
from datetime import date, timedelta

import pytest

from mazerace.racing.course import course_from
from mazerace.racing.daily import today
from mazerace.settings.daily_rules import GRADED_FROM, daily_settings
from mazerace.settings.grouped import DailyMaze
from mazerace.settings.modes import MODES
from mazerace.wire.api import key_hash, player_id
from mazerace.wire.to_client import Daily, Error, Notice, Start
from mazerace.wire.to_server import Amend, Begin, Ready
from mazerace_server.records import queries
from mazerace_server.records.database import Database
from tests.support.mazes import ADA, FORK, FORK_ROUTE, race_on, walk
from tests.support.records import store
from tests.support.table import Table

KEY = "ada-key-0123456789"
ADA_ID = player_id(key_hash(KEY))
WEEK = [GRADED_FROM + timedelta(days) for days in range(7)]


def test_the_week_varies_and_never_changes():
    settings = [daily_settings(day) for day in WEEK]
    assert all(it.difficulty for it in settings)
    assert all(
        len({getattr(it, name) for it in settings}) > 1 for name in ("width", "loops", "fog")
    )
    assert (
        "".join(course_from(DailyMaze(day)).maze.fingerprint()[:4] for day in WEEK)
        == "8391ada66483c4c9ab162c86b758"
    )
    assert daily_settings(GRADED_FROM - timedelta(1)).algorithm == "wilson"


def test_a_rematch_across_midnight_is_called_off_and_the_new_day_is_announced():
    table = Table(None, daily=True)
    ada = table.join(key=KEY)
    table.send(ada, Begin())
    table.walk(ada, table.race_running.course.route)
    assert table.last(ada, Daily).counts is False
    table.today = WEEK[3]
    table.send(ada, Ready())
    assert len(table.all(ada, Start)) == 1 and table.last(ada, Notice).code == "new_day"
    assert table.last(ada, Daily) == Daily(WEEK[3], counts=True, streak=0)
    table.send(ada, Ready())
    assert table.last(ada, Start).fog == table.state(ada).settings.fog == 6


def test_a_day_that_is_named_is_practice_even_if_it_is_today():
    table = Table(daily=True, day=date(2026, 12, 26))
    table.send(ada := table.join(key=KEY), Begin())
    table.walk(ada, FORK_ROUTE)
    assert not (table.tries or table.save_orders[0].daily_tries)
    assert {told.counts for told in table.all(ada, Daily)} == {False}


def test_a_try_is_spent_by_starting_but_not_by_leaving_during_the_countdown():
    table = Table(daily=True, countdown=3)
    ada, bob = table.join(key=KEY), table.join("Bob", key="b" * 16)
    table.send(ada, Begin())
    table.drop(bob, on_purpose=True)
    table.wait(3)
    assert [key for _, key in table.tries] == [key_hash(KEY)]


def test_a_player_whose_try_went_elsewhere_is_told_before_the_start():
    table = Table(daily=True, countdown=3)
    ada = table.join(key=KEY)
    table.tries[table.today, key_hash(KEY)] = "a race in another tab"
    table.send(ada, Begin())
    assert [told.counts for told in table.all(ada, Daily)] == [True, False]
    table.wait(3)
    table.walk(ada, FORK_ROUTE)
    assert not table.save_orders[0].daily_tries


def test_tomorrows_maze_cannot_be_had_nor_todays_sprung_on_those_practising():
    table = Table(None, daily=True, day=date(2026, 1, 1))
    ada = table.join()
    for day, complaint in (("2027-01-01", "not out yet"), (None, "Only a new room")):
        table.send(ada, Amend({"day": day}))
        assert complaint in table.last(ada, Error).message


@pytest.mark.parametrize(
    ("story", "streak", "best"),
    [("ww", 2, 2), ("ww.", 2, 2), ("ww..", 0, 2), ("wwl", 0, 2), ("www.w", 1, 3), (".", 0, 0)],
)
def test_streaks(tmp_path, story, streak, best):
    """Each day's first try is won, lost or not made. The last is today."""
    with (
        contextlib.closing(Database(tmp_path / "db")) as database,
        database.writing() as connection,
    ):
        for number, (day, fate) in enumerate(zip(WEEK, story, strict=False)):
            walk(race := race_on(FORK, day, daily=True), ADA, FORK_ROUTE * (fate == "w"))
            if fate != ".":
                store(connection, race, number, {ADA: key_hash(KEY)})
        found = queries.calendar(connection, ADA_ID, day.replace(day=1), day)
    assert (found.streak, found.best_streak, found.counts) == (streak, best, story[-1] == ".")
    assert found.days[-1].day == day and bool(found.days[-1].attempt) == (story[-1] != ".")


async def finish(site, code, client):
    await client.send("ready")
    await client.next("start")
    race = site.rooms[code].room.cycle.referee.race
    walk(race, client.id, race.course.route)
    await client.send("skip")
    return await client.next("run")


async def test_a_player_is_told_before_each_try_whether_it_counts(site):
    code = await site.room(daily=True)
    ada = await site.join(code, key=KEY)
    await ada.next("daily", counts=True, streak=0)
    assert (await finish(site, code, ada))["share"].endswith(" choices, streak 1")
    await ada.next("daily", counts=False, streak=1)
    assert f"{today()} (practice): " in (await finish(site, code, ada))["share"]
    history = (await site.ask(f"/api/players/{ADA_ID}/races"))[1]["items"]
    assert [it["practice"] for it in history] == [True, False]


async def test_an_earlier_day_is_practice_and_reaches_no_board(site):
    code = await site.room(daily=True, day="2026-01-01")
    ada = await site.join(code, key=KEY)
    await ada.next("daily", day="2026-01-01", counts=False)
    assert "2026-01-01 (practice)" in (await finish(site, code, ada))["share"]
    assert (await site.ask("/api/boards/daily?day=2026-01-01"))[1]["items"] == []
    assert (await site.ask(f"/api/players/{ADA_ID}/daily"))[1]["counts"]
    assert (await site.ask(f"/api/players/{ADA_ID}/bests"))[1]["items"] == []
    assert (await site.ask(f"/api/players/{ADA_ID}/daily?month=soon"))[0] == 400


async def test_progress_and_bests_by_mode(site):
    code = await site.room(**MODES["sprint"].settings, pace=15)
    run = await finish(site, code, await site.join(code, key=KEY))
    (point,) = (await site.ask(f"/api/players/{ADA_ID}/progress"))[1]["races"]
    assert point["choices"] == point["right_choices"] == run["review"]["choices"]
    (best,) = (await site.ask(f"/api/players/{ADA_ID}/bests"))[1]["items"]
    assert (best["mode"], best["medal"], best["score"]) == ("Sprint", "gold", point["score"])
