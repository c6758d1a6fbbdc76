"""What a race does to ratings, ties included."""

import contextlib
from itertools import permutations

import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from mazerace_server.records.database import Database
from mazerace_server.records.ratings import rating_change
from mazerace_server.records.schema import players, results
from mazerace_server.records.skill import Skill, skills_after
from tests.support.mazes import ADA, BOB
from tests.support.records import save

SKILLS = st.builds(Skill, st.floats(-10, 70), st.floats(0.5, Skill().sigma))


@st.composite
def fields(draw):
    """Few skills and few ranks, so that equals and ties are common."""
    skills = st.sampled_from(draw(st.lists(SKILLS, min_size=1, max_size=3)))
    return draw(st.lists(st.tuples(skills, st.integers(1, 5)), min_size=2, max_size=12))


def test_two_who_tie_for_first_share_the_gains_of_first_and_second():
    untied = [it.rating for it in skills_after([Skill()] * 8, range(8))]
    tied = [it.rating for it in skills_after([Skill()] * 8, [1, 1, 3, 4, 5, 6, 7, 8])]
    assert untied[0] > tied[0] == tied[1] > untied[1] > tied[2]
    assert tied[2:] == untied[2:]


@given(fields())
def test_among_equals_a_better_place_never_gains_less_and_a_tie_gains_the_same(field):
    outcomes = zip(field, skills_after(*zip(*field, strict=True)), strict=True)
    for ((one, rank), after), ((other, other_rank), other_after) in permutations(outcomes, 2):
        if one == other and rank == other_rank:
            assert after == other_after
        elif one == other and rank < other_rank:
            assert after.mu >= other_after.mu and after.rating >= other_after.rating


@given(st.lists(SKILLS, min_size=2, max_size=10), st.data())
def test_a_race_with_no_ties_is_rated_exactly_as_openskill_rates_it(skills, data):
    model, ranks = PlackettLuce(), data.draw(st.permutations(range(1, len(skills) + 1)))
    expected = model.rate([[model.rating(*it)] for it in skills], ranks=ranks)
    assert skills_after(skills, ranks) == [(it.mu, it.sigma) for (it,) in expected]


@given(st.lists(SKILLS, min_size=1, max_size=8), st.floats(0.5, 8))
def test_a_draw_moves_the_weakest_up(others, sigma):
    weakest = Skill(min(it.mu for it in others) - 1, sigma)
    assert skills_after([weakest, *others], [1] * (len(others) + 1))[0].mu > weakest.mu


def test_a_tie_of_sixty_takes_sixty_ratings_and_not_one_for_every_order(monkeypatch):
    calls, rate = [], PlackettLuce.rate
    monkeypatch.setattr(PlackettLuce, "rate", lambda *given: calls.append(1) or rate(*given))
    skills_after([Skill(20 + n / 10, 5) for n in range(64)], [1, 2, 3, 4] + [5] * 60)
    assert len(calls) == 60


def test_the_change_that_was_announced_can_be_worked_out_from_what_was_stored(tmp_path):
    skills = players.c.mu, players.c.sigma, results.c.mu_change, results.c.sigma_change
    stored = sa.select(*skills).join_from(players, results).order_by(results.c.seat)
    with contextlib.closing(Database(tmp_path / "records")) as database:
        for number, gap_ms in enumerate([100, 400, 300]):
            told = save(database, number, gap_ms)
            with database.reading() as connection:
                rows = connection.execute(stored.where(results.c.race_id == f"{number:016x}"))
                changes = [rating_change(*row) for row in rows]
            assert changes == [told[ADA].rating_change, told[BOB].rating_change]
