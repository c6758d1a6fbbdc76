import contextlib
import shutil
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from mazerace.campaign.stages import CHAPTERS, STAGES, MedalTimes
from mazerace.racing.medals import NextMedal, next_stage_medal, stage_medal
from mazerace.wire.api import StageResult
from mazerace_server.campaign_map import campaign_map
from mazerace_server.records import erasing, queries
from mazerace_server.records.database import Database
from mazerace_server.records.entries import Window
from mazerace_server.records.moderation import strike_race
from mazerace_server.records.stage_queries import finished_stages, stage_board
from tests.support.records import PAGE, ask
from tests.support.stages import FIRST, id_of, save_stage

TIMES = MedalTimes(bronze=30_000, silver=9000, gold=6000)


@pytest.fixture
def database(place):
    with contextlib.closing(Database(place)) as opened:
        yield opened


def board(database, player=None, window=PAGE):
    return ask(database, stage_board, FIRST.id, window, player and id_of(player))


@pytest.mark.parametrize(
    ("time_ms", "hints", "medal", "next_medal"),
    [
        (6000, 0, "gold", None),
        (6001, 0, "silver", NextMedal("gold", 6000, 1)),
        (5000, 1, "silver", NextMedal("gold", 6000, 0)),
        (30_000, 0, "bronze", NextMedal("silver", 9000, 21_000)),
        (30_001, 0, None, NextMedal("bronze", 30_000, 1)),
        (None, 0, None, NextMedal("bronze", 30_000, None)),
    ],
)
def test_a_stages_medals_go_by_time_and_gold_takes_no_hints(time_ms, hints, medal, next_medal):
    assert stage_medal(TIMES, time_ms, hints) == medal
    assert next_stage_medal(TIMES, time_ms, hints) == next_medal


def test_only_a_faster_run_is_a_new_best(database):
    outcomes = [
        save_stage(database, n, {1: ms})[1] for n, ms in enumerate([9000, 9000, 8000, None])
    ]
    assert [it.personal_best for it in outcomes] == [True, False, True, False]
    assert [it.first_finish for it in outcomes] == [True, False, False, False]
    (best,) = ask(database, finished_stages, id_of(1))
    assert (best.id, best.time_ms, best.race) == (FIRST.id, 8000, f"{2:016x}")


def test_a_gold_medal_outlasts_a_faster_run_with_a_hint(database, monkeypatch):
    monkeypatch.setitem(STAGES, FIRST.id, replace(FIRST, medals_ms=MedalTimes(30_000, 9500, 9000)))
    save_stage(database, 1, {1: 8000}, hints=1)
    assert ask(database, finished_stages, id_of(1))[0].medal == "silver"
    save_stage(database, 2, {1: 9000})
    save_stage(database, 3, {1: 7000}, hints=1)
    (best,) = ask(database, finished_stages, id_of(1))
    assert (best.time_ms, best.medal) == (7000, "gold")


def test_a_stage_changes_no_rating_chart_or_best_by_score(database):
    save_stage(database, 1, {1: 8000, 2: 9000})
    progress = ask(database, queries.progress, id_of(1))
    assert (progress.rating, progress.races) == (None, [])
    assert ask(database, queries.personal_bests, id_of(1), PAGE).items == []
    (entry,) = ask(database, queries.history, id_of(1), PAGE).items
    assert (entry.stage, entry.mode) == (FIRST.id, FIRST.title)


def test_ranks_agree_with_counting_after_any_saves_strikes_and_erasures(database, monkeypatch):
    monkeypatch.setattr(erasing, "_PAUSE_SECONDS", 0)
    random, races, everybody = Random(1), {}, list(range(1, 18))
    for number in range(40):
        if number % 5 == 4:
            with database.writing() as connection:
                struck = random.choice(list(races))
                strike_race(connection, f"{struck:016x}")
            del races[struck]
        elif number % 13 == 12:
            erased = random.choice(list(races[max(races)]))
            everybody.remove(erased)
            erasing.erase_player(database, id_of(erased))
            races = {
                n: {who: ms for who, ms in it.items() if who != erased} for n, it in races.items()
            }
        else:
            players = random.sample(everybody, 3)
            races[number] = {
                who: random.choice([8191, 8192, 8193, 9000, 25_000]) for who in players
            }
            save_stage(database, number, races[number])
        runs = sorted((run for it in races.values() for run in it.items()), key=lambda it: -it[1])
        bests = dict(runs)
        expected = {who: 1 + sum(it < ms for it in bests.values()) for who, ms in bests.items()}
        whole = board(database, window=Window(0, 100))
        assert {int(it.name.split()[1]): it.rank for it in whole.items} == expected
        assert whole.players == len(bests)


def test_a_player_far_down_is_shown_their_own_place(database):
    outcomes = save_stage(database, 1, {who: 8000 + who for who in range(1, 41)})
    page = board(database, player=37)
    assert [it.rank for it in page.items] == list(range(1, 11)) and page.next == 10
    assert (page.you.rank, page.you.name, outcomes[37].stage_place) == (37, "Player 37", 37)
    assert board(database, player=99).you is None


@pytest.mark.parametrize(
    ("migration", "times"), [("0001", []), ("0004", []), ("0006", [8000, 9000])]
)
def test_an_upgraded_database_keeps_its_board_and_takes_new_runs(migration, times, tmp_path):
    sample = Path(__file__).parents[1] / "fixtures" / f"records-{migration}.sqlite3"
    with contextlib.closing(Database(shutil.copy(sample, tmp_path / "records"))) as database:
        assert save_stage(database, 101, {3: 9500})[3].stage_place == len(times) + 1
        assert [it.time_ms for it in board(database).items] == [*times, 9500]


def with_medal(stages, medal):
    return [StageResult(it.id, 1, medal, "0" * 16, 1) for it in stages]


def test_a_newcomer_has_the_first_chapter_and_is_sent_to_its_first_stage():
    new = campaign_map([])
    assert [it.is_open for it in new.chapters] == [True] + [False] * (len(CHAPTERS) - 1)
    assert new.suggested == FIRST.id


def test_bronze_alone_opens_every_chapter_even_if_each_has_a_stage_that_is_too_hard():
    finished = []
    for index, chapter in enumerate(CHAPTERS):
        assert campaign_map(finished).chapters[index].is_open
        finished += with_medal(chapter.stages[:-1], "bronze")


def test_the_suggestion_moves_on_past_a_skipped_stage_and_comes_back_to_it_at_the_end():
    first, skipped, *rest = STAGES.values()
    assert campaign_map(with_medal([first, rest[0]], "gold")).suggested == rest[1].id
    assert campaign_map(with_medal([first, *rest], "silver")).suggested == skipped.id
    assert campaign_map(with_medal(STAGES.values(), "gold")).suggested is None


def test_without_records_no_chapter_is_closed():
    assert all(it.is_open for it in campaign_map(None).chapters)
