from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from mazerace.grid import Direction
from mazerace.wire.to_client import Chat
from mazerace.wire.to_server import AskHint, Move, Ready
from tests.support.fuzzing import fuzz_a_room
from tests.support.simulation import Simulation
from tests.support.table import Table

messages = st.builds(Move, st.integers(1, 60), st.sampled_from(Direction)) | st.sampled_from(
    [AskHint(), Ready()]
)


@given(st.lists(st.tuples(st.sampled_from([0, 0, 0.01, 0.3]), messages), max_size=60))
def test_no_sequence_of_messages_puts_a_racer_in_a_wall_or_ahead_of_pace(script):
    table = Table(pace=5)
    ada, _ = table.race("Ada", "Bob")
    race = table.room.cycle.referee.race
    for pause, message in script:
        table.wait(pause)
        table.send(ada, message)
        assert not race.course.maze.is_wall(race.racers[ada].state.tile)
        assert len(race.racers[ada].route) <= 2 + 5 * table.now + 0.01


def test_rooms_keep_the_rules_through_random_comings_and_goings():
    seen = Counter()
    for seed in range(80):
        simulation = Simulation(seed)
        simulation.run(600)
        simulation.room.abandon()
        assert simulation.quota.held == 0
        seen["races"] += simulation.verified
        seen["restarts"] += simulation.restarts
        seen["cup rounds"] += sum(map(len, simulation.cups))
        seen["lines heard"] += sum(len(simulation.all(who, Chat)) for who in simulation.tokens)
        seen["finishes"] += sum(it.finished for race in simulation.saved for it in race.standings())
    assert min(seen.values()) > 80, "the simulation no longer reaches what it is meant to check"


def test_damaged_messages_break_nothing():
    for seed in range(60):
        fuzz_a_room(Random(seed))
