import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazerace.grid import Direction
from mazerace.racing.review import review
from tests.support.mazes import ADA, FORK, directions, race_on, walk

RING = """
    #########
    #.S.....#
    #.#.###.#
    #......G#
    #########
"""


def review_of(race):
    racer = race.racers[ADA]
    return review(race.course, race.rules.pace, racer.run(), racer.time_ms)


def turns_of(drawing, route):
    race = race_on(drawing, pace=10)
    walk(race, ADA, route)
    return [(turn.at, turn.steps, turn.cost_ms) for turn in review_of(race).wrong_turns]


def test_a_dead_end_is_one_wrong_turn_however_one_dithers_in_it():
    assert turns_of(FORK, "RR" + "DDLRLRUU" + "RRDD") == [((2, 3), 8, 800)]


@pytest.mark.parametrize("route", ["RRRRRDD", "RDDRRRR"])
def test_any_shortest_route_is_free_of_wrong_turns(route):
    assert turns_of(RING, route) == []


def test_the_long_way_round_a_loop_costs_only_its_extra_steps():
    assert turns_of(RING, "LDDRRRRRR") == [((1, 1), 2, 200)]


def test_a_racer_who_ends_lost_is_charged_only_for_the_steps_taken():
    assert turns_of(FORK, "RRDD") == [((2, 3), 2, 200)]


@given(
    st.lists(st.tuples(st.sampled_from([*Direction, None]), st.integers(0, 900)), max_size=40),
    st.sampled_from([7, 15, 22.5]),
    st.integers(0, 400),
)
def test_the_review_adds_up_to_the_gap_from_par(wandering, pace, lag_ms):
    race, now_ms = race_on(RING, pace=pace), 0
    racer = race.racers[ADA]
    for direction, gap_ms in wandering:
        now_ms += gap_ms
        race.step(ADA, direction, now_ms, lag_ms) if direction else race.hint(ADA, now_ms)
    for direction in directions([racer.state.tile, *race.course.steps_left.ahead(racer.state)]):
        race.step(ADA, direction, now_ms := now_ms + 150, lag_ms)

    done = review_of(race)
    assert done.par_ms + done.wrong_turns_ms + done.still_ms + done.hints_ms == racer.time_ms
    assert sum(turn.steps for turn in done.wrong_turns) == len(racer.route) - race.course.shortest
    assert done.still_ms >= 0


TWO_CHOICES = """
    S..................G
    #.#.#.##############
    #.#.################
    #.#.........########
    #.##################
    #.........##########
"""


@pytest.mark.parametrize(
    ("route", "choices", "right"),
    [
        ("R" * 19, 2, 2),
        ("RDU" + "R" * 18, 2, 1),
        ("RDUDURRDU" + "R" * 16, 2, 0),
        ("RRRRRDULLDU" + "R" * 16, 2, 2),
        ("RR", 1, 1),
    ],
    ids=["clean", "one slip", "each counts once", "stubs and second thoughts", "unfinished"],
)
def test_choices_right_first_time(route, choices, right):
    race = race_on(TWO_CHOICES)
    walk(race, ADA, route)
    done = race.reviews()[ADA]
    assert (race.course.choices, done.choices, done.right_choices) == (2, choices, right)


@given(
    st.sampled_from([RING, "x.S.X.G ##.#### Y.y####", "~~S~~~# ~~~~#~~ ~#~.~G~", "..1#1.S...G"]),
    st.lists(st.sampled_from(Direction), max_size=60),
)
def test_a_reviews_figures_agree_with_each_other_and_with_the_run(drawing, presses):
    race = race_on(drawing)
    for count, way in enumerate(presses, 1):
        race.step(ADA, way, 100 * count)
    seen, racer = review_of(race), race.racers[ADA]
    lost = sum(turn.steps for turn in seen.wrong_turns)
    assert lost <= len(racer.route) and seen.right_choices <= seen.choices
    assert len({turn.at for turn in seen.wrong_turns}) == len(seen.wrong_turns)
    if racer.time_ms:
        assert lost == len(racer.route) - race.course.shortest
