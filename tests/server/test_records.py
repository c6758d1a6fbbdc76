import contextlib
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.dialects import postgresql

from mazerace.racing.replay import disputes, read_replay
from mazerace.racing.settings import Settings
from mazerace.wire.api import key_hash, player_id
from mazerace_client.core.stored.folders import database_file
from mazerace_server.records import database as database_module
from mazerace_server.records import queries, schema
from mazerace_server.records.daily import claim_attempt
from mazerace_server.records.database import MIGRATIONS, Database, RecordsError
from mazerace_server.records.kinds import kind_of
from mazerace_server.records.queries import Window
from tests.support.mazes import ADA, BOB, CY, FORK, FORK_ROUTE, corridor, race_on, walk
from tests.support.network import Site
from tests.support.processes import server_process
from tests.support.records import store

FIXTURES = Path(__file__).parents[1] / "fixtures"
ADA_KEY, BOB_KEY = "ada-key-0123456789", "bob-key-0123456789"
KEYS = {ADA: key_hash(ADA_KEY), BOB: key_hash(BOB_KEY)}
ADA_ID = player_id(KEYS[ADA])
DAY = date(2026, 1, 1)
PAGE = Window(0, 10)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "records.sqlite3"


@pytest.fixture
def database(path):
    with contextlib.closing(Database(path)) as opened:
        yield opened


def save(database, number, ada_gap_ms, bob_gap_ms=300, day=None, keys=KEYS):
    """A race in which a gap of None means not finishing."""
    race = race_on(FORK, day=day, daily=bool(day))
    for who, gap_ms in ((ADA, ada_gap_ms), (BOB, bob_gap_ms)):
        if gap_ms:
            walk(race, who, FORK_ROUTE, gap_ms=gap_ms)
    with database.writing() as connection:
        return {it.id: it for it in store(connection, race, number, keys)}


def ask(database, query, *arguments):
    with database.reading() as connection:
        return query(connection, *arguments)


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


def test_a_name_alone_claims_nothing(database):
    save(database, 1, 200)
    save(database, 2, 100, keys={ADA: key_hash("an impostor's key")})
    assert [it.time_ms for it in ask(database, queries.history, ADA_ID, PAGE).items] == [1200]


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


def test_only_the_first_attempt_goes_on_the_daily_board_even_if_abandoned(database):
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


def test_two_games_can_start_and_save_at_once(path):
    def game(first):
        with contextlib.closing(Database(path)) as database:
            for number in range(first, first + 10):
                save(database, number, 200)
            return ask(database, queries.rating_board, PAGE).items[0].races

    with ThreadPoolExecutor(2) as games:
        assert max(games.map(game, (0, 10))) == 20


def test_the_migrations_build_the_schema(database):
    assert ScriptDirectory(str(MIGRATIONS)).get_current_head() == schema.REVISION
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_the_tables_can_be_written_for_postgresql():
    ddl = [
        str(sa.schema.CreateTable(table).compile(dialect=postgresql.dialect()))
        for table in schema.metadata.sorted_tables
    ]
    assert "BYTEA" in "".join(ddl) and len(ddl) == 7


@pytest.mark.parametrize(
    "migration", sorted(file.name[:4] for file in MIGRATIONS.glob("versions/0*.py"))
)
def test_a_database_of_every_format_still_opens_whole(migration, path):
    shutil.copy(FIXTURES / f"records-{migration}.sqlite3", path)
    with contextlib.closing(Database(path)) as database:
        history = ask(database, queries.history, ADA_ID, PAGE).items
        assert [it.time_ms for it in history] == [4170, 4170]
        assert ask(database, queries.race, history[0].race).day == DAY
        assert disputes(read_replay(ask(database, queries.replay, history[1].race))) == []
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


async def test_with_the_database_locked_the_race_ends_unsaved(start_site, path, monkeypatch):
    monkeypatch.setattr(database_module, "BUSY_SECONDS", 0.1)
    site = await start_site()
    ada = await site.join(await site.room())
    with contextlib.closing(sqlite3.connect(path)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        assert not (await ada.race_alone())["saved"]
        await ada.next("notice", code="not_saved")
    ada.seq = 0
    assert (await ada.race_alone())["saved"]


def test_a_full_disk_saves_nothing_of_the_race(database):
    with pytest.raises(RecordsError, match="full"), database.writing() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
        for number in range(50):
            store(connection, race_on(FORK), number, KEYS)
    assert ask(database, queries.history, ADA_ID, PAGE).items == []


async def test_removing_a_rival_wins_no_rating(site):
    code = await site.room()
    ada, bob = await site.join(code, "Ada", key=ADA_KEY), await site.join(code, "Bob", key=BOB_KEY)
    await ada.send("begin")
    start = await ada.next("start")
    await ada.send("remove", id=bob.id)
    await ada.run(start)
    assert [it["rating"] for it in (await ada.next("results"))["outcomes"]] == [None]


async def test_a_second_daily_attempt_is_not_first_for_being_saved_sooner(site):
    first, second = [await site.join(await site.room(daily=True), key=ADA_KEY) for _ in range(2)]
    await first.send("ready")
    await first.next("start")
    await first.socket.close()
    await second.send("ready")
    await second.next("start")
    live = list(site.rooms.values())[-1]
    walk(live.room.referee.race, second.id, live.room.referee.race.course.route)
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
    assert outcomes[ADA].rating == outcomes[BOB].rating


def test_racers_equally_far_from_the_goal_draw_however_they_got_there(database):
    race = race_on(FORK)
    for who, route in ((CY, FORK_ROUTE), (ADA, "RR"), (BOB, "RRDU")):
        walk(race, who, route)
    with database.writing() as connection:
        winner, *others = store(connection, race, 1, KEYS | {CY: key_hash("cy")})
    assert winner.rating > others[0].rating == others[1].rating


async def test_a_daily_attempt_is_used_up_even_if_the_server_dies_in_it():
    with server_process() as process:
        async with Site(process.port) as site:
            ada = await site.join(await site.room(daily=True), key=ADA_KEY)
            await ada.send("ready")
            await ada.next("start")
            # Writes are in order, so the start is on disk once a later race is.
            await (await site.join(await site.room())).race_alone()
            process.kill()
    with contextlib.closing(Database(database_file())) as database:
        assert save(database, 1, 100, day=datetime.now(UTC).date())[ADA].daily_place is None


def test_a_racer_who_was_put_out_gets_their_daily_attempt_back(database):
    with database.writing() as connection:
        claim_attempt(connection, f"{1:016x}", DAY, ADA_ID)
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
    assert kind_of(Settings(**settings)) == kind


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
