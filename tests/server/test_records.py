import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from mazerace.racing.replay import disputes, read_replay
from mazerace.settings.flat import FlatSettings
from mazerace.settings.kinds import kind_of
from mazerace.wire.api import key_hash
from mazerace_server.records import queries, schema
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.daily import claim_try
from mazerace_server.records.database import MIGRATIONS, Database
from mazerace_server.records.entries import Window
from tests.support.mazes import ADA, BOB, CY, FORK, FORK_ROUTE, corridor, race_on, walk
from tests.support.records import ADA_ID, ADA_KEY, BOB_KEY, DAY, KEYS, PAGE, ask, save, store

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.sqlite3"


@pytest.fixture
def database(path):
    with contextlib.closing(Database(path)) as opened:
        yield opened


def test_the_winner_gains_rating_on_the_loser(database):
    outcomes = save(database, 1, 200)
    assert outcomes[ADA].rating_change > 0 > outcomes[BOB].rating_change
    board = ask(database, queries.rating_board, PAGE).items
    assert [(it.name, it.rating) for it in board] == [
        ("Ada", outcomes[ADA].rating),
        ("Bob", outcomes[BOB].rating),
    ]


def test_beating_guests_and_bots_moves_no_rating(database):
    assert save(database, 1, 200, keys={ADA: KEYS[ADA]})[ADA].rating is None
    assert save(database, 2, 200)[ADA].rating_change > 0


def test_a_name_alone_claims_nothing(database):
    save(database, 1, 200)
    save(database, 2, 100, keys={ADA: key_hash("an impostor's key")})
    assert [it.time_ms for it in ask(database, queries.history, ADA_ID, PAGE).items] == [1200]


def test_only_the_first_finish_of_a_kind_is_called_that(database):
    outcomes = [save(database, n, gap)[ADA] for n, gap in enumerate([None, 200, 150])]
    assert [it.first_finish for it in outcomes] == [False, True, False]


def test_a_personal_best_only_ever_improves(database):
    flags = [
        save(database, n, gap)[ADA].personal_best for n, gap in enumerate([None, 200, 250, 150])
    ]
    assert flags == [False, True, False, True]
    assert [it.time_ms for it in ask(database, queries.personal_bests, ADA_ID, PAGE).items] == [900]
    maze = race_on(FORK).course.maze.fingerprint()
    assert [it.time_ms for it in ask(database, queries.fastest_on, ADA_ID, maze, PAGE).items] == [
        900,
        1200,
        1500,
    ]


def test_only_the_first_try_goes_on_the_daily_board_even_if_abandoned(database):
    assert [it.daily_place for it in save(database, 1, None, 300, DAY).values()] == [1, None]
    assert [it.daily_place for it in save(database, 2, 100, 100, DAY).values()] == [None, None]
    board = ask(database, queries.daily_board, DAY, PAGE).items
    assert [(it.name, it.time_ms) for it in board] == [("Bob", 1800)]


def test_history_is_paged_newest_first(database):
    for number in range(5):
        save(database, number, 200)
    pages = [ask(database, queries.history, ADA_ID, Window(offset, 2)) for offset in (0, 2, 4)]
    assert [([int(it.race) for it in page.items], page.next) for page in pages] == [
        ([4, 3], 2),
        ([2, 1], 4),
        ([0], None),
    ]


def test_the_migrations_build_the_schema(place):
    assert ScriptDirectory(str(MIGRATIONS)).get_current_head() == schema.REVISION
    with contextlib.closing(Database(place)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


@pytest.mark.parametrize(
    "migration", sorted(file.name[:4] for file in MIGRATIONS.glob("versions/0*.py"))
)
def test_a_database_of_every_format_still_opens_whole(migration, path):
    shutil.copy(FIXTURES / f"records-{migration}.sqlite3", path)
    with contextlib.closing(Database(path)) as database:
        history = ask(database, queries.history, ADA_ID, PAGE).items
        assert [it.time_ms for it in history] == [4170, 4170]
        assert ask(database, queries.race, history[0].race).day == DAY
        assert disputes(ask(database, queries.replay, history[1].race)) == []
        assert [it.name for it in ask(database, queries.rating_board, PAGE).items] == ["Ada", "Bob"]
        assert len(ask(database, queries.daily_board, DAY, PAGE).items) == 1
        assert len(ask(database, queries.personal_bests, ADA_ID, PAGE).items) == 2
        assert save(database, 7, 100)[ADA].personal_best
        assert save(database, 8, 100, day=DAY)[ADA].daily_place is None
        assert len(ask(database, queries.personal_bests, ADA_ID, PAGE).items) == 2


def run_sql(path, statement):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.write_bytes(b"Dear diary" * 99), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "malformed|corrupt"),
        (lambda path: run_sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
        (lambda path: run_sql(path, "DROP TABLE alembic_version"), "other program"),
    ],
)
def test_a_database_that_we_cannot_trust_is_reported_and_untouched(path, spoil, complaint):
    shutil.copy(FIXTURES / "records-0001.sqlite3", path)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(RecordsError, match=complaint):
        Database(path)
    assert path.read_bytes() == before


async def test_records_over_http_and_keys_stored_only_hashed(site, path):
    results = await (await site.join(await site.room(), key=ADA_KEY)).race_alone()
    for listing in ("races", "bests"):
        status, page = await site.ask(f"/api/players/{ADA_ID}/{listing}?limit=1")
        assert (status, page["items"][0]["race"], page["next"]) == (200, results["race"], None)
    async with site.http.get(f"/api/races/{results['race']}/replay") as reply:
        assert disputes(read_replay(await reply.read())) == []
    for query in ("ratings?limit=101", "ratings?offset=-1", "daily?day=today"):
        assert (await site.ask(f"/api/boards/{query}"))[0] == 400
    stored = b"".join(file.read_bytes() for file in path.parent.glob("records*"))
    assert KEYS[ADA].encode() in stored and ADA_KEY.encode() not in stored


@pytest.mark.parametrize(
    ("settings", "is_rated"),
    [
        ({}, True),
        ({"seed": 1}, False),
        ({"maze": corridor(4)}, False),
    ],
)
async def test_only_a_maze_that_nobody_knew_moves_ratings(site, settings, is_rated):
    code = await site.room(**settings)
    ada, bob = await site.join(code, "Ada", key=ADA_KEY), await site.join(code, "Bob", key=BOB_KEY)
    await ada.send("begin")
    await ada.next("start")
    await ada.socket.close()
    await bob.run(await bob.next("start"))
    assert [it["rating"] is not None for it in (await bob.next("results"))["outcomes"]] == [
        is_rated
    ] * 2


def test_a_full_disk_saves_nothing_of_the_race(database):
    save(database, 0, 100)
    with pytest.raises(RecordsError, match="full"), database.writing() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
        for number in range(1, 50):
            store(connection, race_on(FORK), number, KEYS)
    assert [int(it.race) for it in ask(database, queries.history, ADA_ID, PAGE).items] == [0]


async def test_a_racer_who_is_removed_loses_rating_as_if_they_had_left(site):
    code = await site.room()
    ada, bob = await site.join(code, "Ada", key=ADA_KEY), await site.join(code, "Bob", key=BOB_KEY)
    await ada.send("begin")
    start = await ada.next("start")
    await ada.send("remove", id=bob.id)
    await ada.run(start)
    winner, removed = (await ada.next("results"))["outcomes"]
    assert winner["rating_change"] > 0 > removed["rating_change"]


def test_a_faster_practice_run_of_a_daily_maze_is_no_personal_best(database):
    assert save(database, 1, 200, day=DAY)[ADA].personal_best
    assert not save(database, 2, 100, day=DAY)[ADA].personal_best
    assert [it.time_ms for it in ask(database, queries.personal_bests, ADA_ID, PAGE).items] == [
        1200
    ]


def test_a_practice_run_that_an_earlier_release_kept_as_a_best_gives_way_to_the_try(path):
    shutil.copy(FIXTURES / "records-0004.sqlite3", path)
    run_sql(path, "UPDATE bests SET score = 1000, seat = 99 WHERE kind = 'daily maze'")
    with contextlib.closing(Database(path)) as database:
        bests = ask(database, queries.personal_bests, ADA_ID, PAGE).items
    assert [(it.time_ms, it.practice) for it in bests if it.kind == "daily maze"] == [(4170, False)]


async def test_a_second_daily_try_is_not_first_for_being_saved_sooner(site):
    first, second = [await site.join(await site.room(daily=True), key=ADA_KEY) for _ in range(2)]
    await first.send("ready")
    await first.next("start")
    await first.socket.close()
    await second.send("ready")
    await second.next("start")
    live = list(site.rooms.values())[-1]
    walk(live.room.cycle.referee.race, second.id, live.room.cycle.referee.race.course.route)
    await second.send("skip")
    results = await second.next("results")
    assert results["standings"][0]["finished"] and results["outcomes"][0]["daily_place"] is None


async def test_a_chosen_seed_in_fog_has_its_own_bests_but_stays_hidden(site):
    ada = await site.join(await site.room(fog=2, seed=5, time_limit=0.01), key=ADA_KEY)
    await ada.send("ready")
    race = (await ada.next("results"))["race"]
    assert "chosen seed" in (await site.ask(f"/api/players/{ADA_ID}/races"))[1]["items"][0]["kind"]
    for path in (f"/api/races/{race}", f"/api/races/{race}/replay"):
        assert (await site.ask(path))[1]["settings"]["seed"] is None


def test_a_dead_heat_is_rated_as_a_draw(database):
    outcomes = save(database, 1, 200, 200)
    assert outcomes[ADA].rating is not None
    assert outcomes[ADA].rating == outcomes[BOB].rating


def test_racers_equally_far_from_the_goal_draw_however_they_got_there(database):
    race = race_on(FORK)
    for who, route in ((CY, FORK_ROUTE), (ADA, "RR"), (BOB, "RRDU")):
        walk(race, who, route)
    with database.writing() as connection:
        winner, *others = store(connection, race, 1, KEYS | {CY: key_hash("cy")})
    assert winner.rating > others[0].rating == others[1].rating


def test_a_player_who_did_not_start_after_all_gets_their_daily_try_back(database):
    with database.writing() as connection:
        assert claim_try(connection, f"{1:016x}", DAY, ADA_ID)
        assert not claim_try(connection, f"{2:016x}", DAY, ADA_ID)
    save(database, 1, None, day=DAY, keys={BOB: KEYS[BOB]})
    assert save(database, 2, 100, day=DAY)[ADA].daily_place == 1


@pytest.mark.parametrize(
    ("settings", "kind"),
    [
        ({}, "39×21 kruskal"),
        ({"daily": True, "fog": 3}, "daily maze"),
        ({"own_maze": True, "loops": 1, "seed": 1, "pace": 7.5}, "39×21 own maze, pace 7.5"),
        (
            {"width": 21, "algorithm": "wilson", "loops": 0.1, "fog": 3, "pace": 20, "seed": 0},
            "21×21 wilson, loops, fog 3, pace 20, chosen seed",
        ),
    ],
)
def test_the_kinds_that_bests_are_kept_by_never_change(settings, kind):
    assert kind_of(FlatSettings(**settings)) == kind


def test_a_restored_copy_goes_back_to_wal(database, path):
    run_sql(path, f"VACUUM INTO '{(copy := path.with_name('copy'))}'")
    with contextlib.closing(Database(copy)) as restored, restored.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_a_database_that_cannot_be_written_is_refused(path):
    Database(path).close()
    # Permissions don't bind root, but SQLite also treats this write version as read-only.
    data = bytearray(path.read_bytes())
    data[18] = 3
    path.write_bytes(data)
    with pytest.raises(RecordsError, match="can't be written to"):
        Database(path)


@pytest.mark.parametrize(
    ("damage", "route"),
    [
        ("UPDATE races SET settings = '{'", "races/{race}"),
        ("UPDATE races SET finished_at = 'noon'", "races/{race}"),
        ("UPDATE replays SET deflated = x'00'", "races/{race}/replay"),
        ("UPDATE results SET score = 'many'", f"players/{ADA_ID}/races"),
    ],
)
async def test_a_damaged_row_is_a_clear_refusal(site, path, caplog, damage, route):
    results = await (await site.join(await site.room(), key=ADA_KEY)).race_alone()
    run_sql(path, damage)
    status, problem = await site.ask(f"/api/{route.format(race=results['race'])}")
    assert (status, problem["code"]) == (503, "no_records")
    assert "damaged row" in caplog.text and "Traceback" not in caplog.text


async def test_a_room_stored_in_the_first_form_still_opens(start_site, path):
    shutil.copy(FIXTURES / "records-0004.sqlite3", path)
    # Or it would be removed, once the sample is old enough.
    run_sql(path, "UPDATE rooms SET stored_at = strftime('%s')")
    with contextlib.closing(sqlite3.connect(path)) as connection:
        (code,) = connection.execute("SELECT code FROM rooms").fetchone()
    ada = await (await start_site()).join(code, key="the key of the maker")
    room, results = await ada.next("room"), await ada.next("results")
    assert room["permanent"] and room["host"] == ada.id == 1 and room["settings"]["own_maze"]
    assert results["cup"]["table"][0]["points"] == 10


def test_saving_a_race_is_no_more_work_for_a_player_who_has_run_many(database):
    def instructions_to_save(number):
        race, ticks = race_on(FORK), []
        walk(race, ADA, FORK_ROUTE)
        with database.writing() as connection:
            driver = connection.connection.driver_connection
            driver.set_progress_handler(lambda: ticks.append(1), 1)
            store(connection, race, number, KEYS)
        return len(ticks)

    work = [instructions_to_save(number) for number in range(60)]
    assert 0 < work[-1] < 1.1 * work[5]
