from datetime import UTC, date, datetime, timedelta

from mazerace.settings.grouped import DailyMaze, Generated, Settings
from mazerace.settings.groups import MazeSettings, RaceRules, RoomOptions
from mazerace.wire.api import key_hash, player_id
from mazerace_server.records.entries import Window
from mazerace_server.records.finished_race import FinishedRace
from mazerace_server.records.saving import outcomes_of, save_race
from mazerace_server.room.effects import SaveRace
from tests.support.mazes import ADA, BOB, FORK, FORK_ROUTE, race_on, walk

ADA_KEY, BOB_KEY = "ada-key-0123456789", "bob-key-0123456789"
KEYS = {ADA: key_hash(ADA_KEY), BOB: key_hash(BOB_KEY)}
ADA_ID = player_id(KEYS[ADA])
DAY = date(2026, 1, 1)
FIRST_FINISH = datetime(2026, 1, 1, 12, tzinfo=UTC)
PAGE = Window(0, 10)
BOB_ID = player_id(KEYS[BOB])


def settings_of(race):
    day = race.course.day
    source = DailyMaze(day) if day else Generated(MazeSettings())
    return Settings(source, RaceRules.part_of(race.rules), RoomOptions())


def store(connection, race, number, key_hashes, daily_tries=None):
    """Saves a race with its id, and its minute of ending, taken from `number`."""
    finished_at = FIRST_FINISH + timedelta(minutes=number)
    tries = frozenset(key_hashes if daily_tries is None else daily_tries)
    order = SaveRace(f"{number:016x}", race, settings_of(race), key_hashes, tries)
    save_race(connection, FinishedRace.of(order, race.reviews(), finished_at))
    return outcomes_of(connection, order.race_id)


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
