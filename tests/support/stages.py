from mazerace.campaign.stages import STAGES
from mazerace.racing.course import course_from
from mazerace.racing.race import Entrant, Race
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import Settings
from mazerace.wire.api import key_hash, player_id
from mazerace_server.records.finished_race import FinishedRace
from mazerace_server.records.saving import outcomes_of, save_race
from mazerace_server.room.effects import SaveRace
from tests.support.mazes import WAYS
from tests.support.records import DAY, FIRST_FINISH

FIRST = STAGES["first-steps"]


def key_of(number):
    return f"the key of player {number}"


def id_of(number):
    return player_id(key_hash(key_of(number)))


def save_stage(database, race_number, times_ms, hints=0, stage=FIRST):
    """`times_ms` are by player's number, with any hints' cost. None is no finish."""
    settings = Settings.of(FlatSettings(stage=stage.id), None, DAY)
    course = course_from(settings.source)
    race = Race(course, settings.rules, [Entrant(it, f"Player {it}") for it in times_ms])
    race.ends_at_ms = 10**6
    for who, time_ms in times_ms.items():
        for _ in range(hints):
            race.hint(who, 0)
        for count, letter in enumerate(course.route if time_ms else "", 1):
            at_ms = (time_ms - 3000 * hints) * count // course.shortest
            assert race.step(who, WAYS[letter], at_ms) is None
    keys = {who: key_hash(key_of(who)) for who in times_ms}
    order = SaveRace(f"{race_number:016x}", race, settings, keys)
    with database.writing() as connection:
        save_race(connection, FinishedRace.of(order, race.reviews(), FIRST_FINISH))
        return {it.id: it for it in outcomes_of(connection, order.race_id)}
