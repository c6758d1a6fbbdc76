import json
from pathlib import Path

import pytest

from mazerace.racing.replay import VERSION, ReplayError, disputes, read_replay
from tests.support.mazes import ADA, BOB, FORK, FORK_ROUTE, race_on, replay_of, walk

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def replay():
    race = race_on(FORK, hints=1)
    race.hint(ADA, 50)
    walk(race, ADA, FORK_ROUTE, gap_ms=200, lag_ms=30)
    walk(race, BOB, "RRDU")
    return replay_of(race)


def edited(replay, change):
    fields = json.loads(replay.encode())
    change(fields)
    return json.dumps(fields).encode()


def test_a_replay_reads_back_and_is_confirmed(replay):
    assert read_replay(replay.encode()) == replay
    assert read_replay(b"\xef\xbb\xbf" + replay.encode()) == replay
    assert disputes(replay) == []


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_replay_of_every_format_still_opens(version):
    replay = read_replay((FIXTURES / f"replay-{version}.json").read_bytes())
    results = [(it.name, it.time_ms, it.steps) for it in replay.standings]
    assert results == [("Ada", 4170, 6), ("Bob", None, 4), ("Cy", None, 0)]
    assert disputes(replay) == []


@pytest.mark.parametrize(
    ("change", "dispute"),
    [
        (
            lambda r: r["standings"][0].update(time_ms=1),
            "time_ms is given as 1, but should be 4170",
        ),
        (lambda r: r["standings"][0].update(score=999), "score is given as 999"),
        (lambda r: r["runs"][0].update(route="RRRDDR"), "step is refused (wall)"),
        (lambda r: r["runs"][0].update(gaps_ms=[0] * 6), "step is refused (too_fast)"),
        (lambda r: r["runs"][0].update(hints_at_ms=[]), "hints is given as 1, but should be 0"),
        (lambda r: r["runs"][0].update(hints_at_ms=[1, 2]), "hint is not allowed"),
        (lambda r: r["settings"].update(time_limit=1), "step is refused (not_racing)"),
    ],
)
def test_a_doctored_replay_is_disputed(replay, change, dispute):
    assert dispute in " ".join(disputes(read_replay(edited(replay, change))))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda r: r.update(version=VERSION + 1, runs="new"), "upgrade"),
        (lambda r: r.pop("format"), "not a replay"),
        (lambda r: r["runs"].pop(), "one run and one standing"),
        (lambda r: r["runs"][0].update(gaps_ms=[]), "every step needs one time"),
        (lambda r: r["runs"][0].update(name="\x1b[2J"), "damaged"),
        (lambda r: r["maze"].update(start=[0, 0]), "in a wall"),
    ],
)
def test_a_damaged_or_newer_replay_is_refused(replay, change, complaint):
    with pytest.raises(ReplayError, match=complaint):
        read_replay(edited(replay, change))


def test_a_truncated_replay_is_refused(replay):
    for length in range(0, len(replay.encode()) - 1, 37):
        with pytest.raises(ReplayError, match="damaged"):
            read_replay(replay.encode()[:length])
