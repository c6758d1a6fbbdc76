from datetime import UTC, datetime, timedelta

from mazerace_server.records.saving import save_race
from mazerace_server.room.effects import SaveRace


def store(connection, race, number, key_hashes):
    """Saves a race with its id, and its minute of ending, taken from `number`."""
    finished_at = datetime(2026, 1, 1, 12, tzinfo=UTC) + timedelta(minutes=number)
    return save_race(
        connection, SaveRace(f"{number:016x}", race, key_hashes), race.reviews(), finished_at
    )
