"""Wilson's algorithm on grids large enough for numpy to take the long walks."""

import hashlib

import pytest

from mazerace.generators.seeded_random import SeededRandom
from mazerace.generators.walks import wilson


@pytest.mark.parametrize(
    ("width", "height", "digest"),
    [
        (101, 101, "5b58736b7ff995e5"),
        (301, 151, "015309be67ea5eed"),
        (401, 401, "689c24523fcbe40a"),
    ],
)
def test_it_carves_as_a_walk_of_single_steps_does_and_leaves_the_same_random_numbers(
    width, height, digest
):
    rng = SeededRandom(5)
    steps = wilson(width, height, rng, lambda _: None)
    outcome = repr((steps.flips.tolist(), rng.raw(1).tolist()))
    assert hashlib.sha256(outcome.encode()).hexdigest()[:16] == digest
