import json
import tracemalloc

import pytest

from mazerace.grid import MazeError
from mazerace.racing.replay import ReplayError, disputes, read_replay
from mazerace.racing.rules import MOST_STEPS
from mazerace.racing.run import MAX_HINTS
from mazerace.settings.flat import FlatSettings
from mazerace.settings.groups import MAX_RACERS
from tests.support.mazes import ADA, FORK, LEFT, RIGHT, race_on, replay_of


def busiest_race(**settings):
    """Ada takes every hint, and every step that the pace allows."""
    race = race_on(FORK, hints=MAX_HINTS, **settings)
    while race.hint(ADA, 0):
        pass
    route = race.racers[ADA].route
    for now_ms in range(race.ends_at_ms + 1):
        while race.step(ADA, LEFT if len(route) % 2 else RIGHT, now_ms) is None:
            pass
    return race


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("pace", "time_limit"), [(30, 10), (1, 0.9996), (7.3, 4.11), (1, 0.001)])
def test_the_busiest_real_run_opens_and_is_confirmed(pace, time_limit):
    replay = replay_of(busiest_race(pace=pace, time_limit=time_limit))
    assert disputes(read_replay(replay.encode())) == []


def test_no_room_gives_more_hints_than_a_run_may_hold():
    with pytest.raises(MazeError):
        FlatSettings(hints=MAX_HINTS + 1)


def test_the_largest_race_opens():
    fields = json.loads(replay_of(race_on(FORK, pace=30, time_limit=1800)).encode())
    fields["maze"].update(rows=["." * 201] * 201)
    racers = [{"id": who, "name": '"[,{' * 8} for who in range(MAX_RACERS)]
    steps = MOST_STEPS // MAX_RACERS + 2
    inputs = {"route": "R" * steps, "gaps_ms": [33] * steps, "hints_at_ms": [0] * MAX_HINTS}
    fields["runs"] = [fields["runs"][0] | racer | inputs for racer in racers]
    fields["standings"] = [fields["standings"][0] | racer for racer in racers]
    assert len(read_replay(json.dumps(fields).encode()).runs) == MAX_RACERS


@pytest.mark.parametrize(
    ("inputs", "complaint"),
    [
        ({"route": "RL" * 77, "gaps_ms": [0] * 154}, "Ada takes 154 steps"),
        ({"hints_at_ms": [0] * 100}, "length <= 99"),
    ],
)
def test_a_run_that_no_race_could_have_made_is_refused(inputs, complaint):
    fields = json.loads(replay_of(race_on(FORK, pace=15, time_limit=10)).encode())
    fields["runs"][0].update(inputs)
    with pytest.raises(ReplayError, match=complaint):
        read_replay(json.dumps(fields).encode())


@pytest.mark.parametrize(
    ("opening", "item", "count"),
    [
        (b'"gaps_ms":[', b"999,", 5_000_000),
        (b'"rows":[', b'"##",', 1_000_000),
        (b'"runs":[', b"[1],", 1_000_000),
    ],
)
def test_millions_of_values_are_refused_before_they_are_decoded(opening, item, count):
    data = replay_of(race_on(FORK)).encode()
    data = data.replace(opening, opening + (item * count)[: -1 if b"gaps" in opening else None], 1)

    def refuse():
        with pytest.raises(ReplayError, match="more than any race"):
            read_replay(data)

    assert peak_bytes(refuse) < 1_000_000


def test_verifying_takes_a_few_bytes_a_step():
    replay = replay_of(busiest_race(pace=30, time_limit=300))
    assert peak_bytes(lambda: disputes(replay)) < 20 * len(replay.runs[0].route)
