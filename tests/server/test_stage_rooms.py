import asyncio

import pytest

from mazerace.campaign.stages import CHAPTERS, STAGES, stage_maze
from mazerace.racing.replay import disputes, read_replay
from mazerace.settings.modes import MODES, mode_of
from mazerace.wire.to_client import Error, Phase, Results, Start, YourRun
from mazerace.wire.to_server import Amend, Begin, Ready, Restart
from mazerace_server.refused import Refused
from tests.support.mazes import WAYS
from tests.support.records import ADA_ID, ADA_KEY
from tests.support.stages import FIRST
from tests.support.table import Table


def finish(table, who):
    race = table.race_running
    table.walk(who, race.course.route, gap=1 / race.rules.pace)


def test_a_stage_has_its_own_maze_and_rules_whatever_is_asked():
    table = Table(None, stage="lights-out", pace=30, hints=50, width=61, doors=3, time_limit=1)
    (ada,) = table.race("Ada")
    stage, start = STAGES["lights-out"], table.last(ada, Start)
    assert (start.pace, start.fog, start.hints_left) == (stage.pace, stage.fog, 3)
    assert table.race_running.course.maze.fingerprint() == stage_maze(stage).fingerprint()
    finish(table, ada)
    assert table.last(ada, Results).stage.title == stage.title
    assert not table.save_orders[0].settings.is_rated


def test_an_unknown_stage_is_refused_with_where_they_are_listed():
    with pytest.raises(Refused, match=r"no stage 'nowhere'.*/api/stages"):
        Table(None, stage="nowhere")


def test_a_stages_rules_cannot_be_changed_but_a_mode_replaces_it():
    table = Table(None, stage="lights-out")
    ada = table.join()
    table.send(ada, Amend({"pace": 30}))
    assert "choose a mode first" in table.last(ada, Error).message
    table.send(ada, Amend(MODES["ice"].settings))
    assert mode_of(table.state(ada).settings).name == "ice"
    table.send(ada, Amend({"stage": "lights-out"}))
    table.send(ada, Amend({"stage": None}))
    assert mode_of(table.state(ada).settings).name == "classic"


def test_a_chapter_as_a_cup_runs_each_of_its_stages_in_turn():
    stages = CHAPTERS[0].stages
    table = Table(None, stage=stages[0].id, rounds=len(stages))
    ada = table.join()
    for _ in stages:
        table.send(ada, Begin())
        finish(table, ada)
    assert [it.stage.id for it in table.all(ada, Results)] == [it.id for it in stages]
    assert table.last(ada, Results).cup.round == len(stages)


def test_the_results_name_the_next_medal_and_the_time_to_find():
    table = Table(None, stage=FIRST.id)
    (ada,) = table.race("Ada")
    table.wait((FIRST.medals_ms.gold + 100) / 1000 - FIRST.shortest / FIRST.pace)
    finish(table, ada)
    run, time_ms = table.last(ada, YourRun), table.last(ada, Results).standings[0].time_ms
    assert (run.medal, run.next_medal.medal) == ("silver", "gold")
    assert run.next_medal.to_find_ms == time_ms - FIRST.medals_ms.gold


@pytest.mark.parametrize("finishes", [False, True], ids=["in mid-race", "after the finish"])
def test_retry_takes_under_a_second_however_often_it_is_pressed(finishes):
    table = Table(None, stage=FIRST.id)
    ada = table.join()
    table.send(ada, Ready())
    for count in range(2, 60):
        if finishes:
            finish(table, ada)
        pressed_at = table.now
        table.send(ada, Restart())
        while len(table.all(ada, Start)) < count:
            table.send(ada, Restart())
            table.wait(0.05)
            assert table.now - pressed_at < 1
    assert table.phase is Phase.RACING and not table.all(ada, Error)
    assert len(table.saved) == (58 if finishes else 0)


async def test_a_stage_raced_over_the_wire_is_on_the_board_and_the_map(site):
    ada = await site.join(await site.room(stage=FIRST.id), key=ADA_KEY)
    await ada.send("ready")
    await ada.next("start")
    (live,) = site.rooms.values()
    for letter in live.room.cycle.race.course.route:
        await asyncio.sleep(1 / FIRST.pace)
        await ada.step(WAYS[letter])
    results = await ada.next("results")
    time_ms = results["standings"][0]["time_ms"]
    _, stages = await site.ask("/api/stages")
    assert [it["id"] for it in stages] == list(STAGES) and stages[0] == results["stage"]
    _, (finished,) = await site.ask(f"/api/players/{ADA_ID}/stages")
    assert (finished["id"], finished["time_ms"]) == (FIRST.id, time_ms) and finished["medal"]
    _, board = await site.ask(f"/api/boards/stages/{FIRST.id}?player={ADA_ID}")
    assert board["items"] == [board["you"]] and board["you"]["rank"] == 1
    _, campaign = await site.ask(f"/api/players/{ADA_ID}/campaign")
    assert campaign["suggested"] == stages[1]["id"]
    replay = await (await site.http.get(f"/api/races/{results['race']}/replay")).read()
    assert disputes(read_replay(replay)) == []


@pytest.mark.parametrize("path", ["boards/stages/x", "stages/x", "stages/%00/card.png"])
async def test_an_unknown_stage_is_not_found(site, path):
    status, problem = await site.ask(f"/api/{path}")
    assert (status, problem["code"]) == (404, "no_stage") and "/api/stages" in problem["message"]


async def test_a_stage_in_fog_is_not_shown(site):
    assert (await site.ask("/api/stages/lights-out"))[1]["maze"] is None
    assert (await site.ask(f"/api/stages/{FIRST.id}"))[1]["maze"]["rows"]
