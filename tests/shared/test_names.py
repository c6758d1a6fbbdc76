"""How long a name may be, and which names read alike."""

import re
import unicodedata
from random import Random

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mazerace.made_up_names import ADJECTIVES, ANIMALS, made_up_name
from mazerace.names import BadName, Name, checked_name, distinct_name, likeness, shortened
from mazerace_client.tui.palette import cell

HINDI = "श्रीमती लक्ष्मीप्रिया त्रिवेदी शर्मा"
LONGEST = "e\u0300\u0301\u0302\u0303" * 24
TRICKY = st.sampled_from(
    [*"aAİßǰΐᾳ ¨\u0301\u0323\u0345\u034f\ufe0f\u200d\u3164\u2800\u1100\u1161⑵", " (2)", "(3)"]
)


def first_releases_likeness(name):
    spaced = re.sub("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]", " ", name)
    visible = "".join(it for it in spaced if unicodedata.category(it) != "Cf")
    seen = " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
    return re.sub(r" \(\d+\)$", "", seen)


@pytest.mark.parametrize("unseen", "\ufe0f\u034f\u17b4\u180b\u2065\U000e0100\U000e0fff")
def test_a_code_point_that_draws_nothing_makes_no_second_anna(unseen):
    for name in (f"Anna{unseen}", f"An{unseen}na"):
        assert distinct_name(name, ["Anna"]) == f"{name} (2)"
        assert likeness(name) == "anna"
    assert likeness(f"Zoe{unseen}\u0308") == likeness("Zoë")


@pytest.mark.parametrize("name", ["a" * 24, HINDI, LONGEST, "🇮🇳" * 24])
def test_a_name_that_was_given_out_fits_the_wire_and_can_be_sent_back(name):
    given_out = distinct_name(checked_name(name), [name])
    assert given_out == f"{name} (2)" == checked_name(given_out)
    assert msgspec.convert(given_out, Name) == given_out
    assert distinct_name(given_out, [name, given_out]) == f"{name} (3)"
    assert msgspec.convert(checked_name(f"{name} (99999)"), Name)


@pytest.mark.parametrize(
    "name",
    ["a" * 25, "कि" * 25, LONGEST + "\u0304", "a" * 24 + " (2) (2)", f"a ({'1' * 30})"],
)
def test_too_many_letters_or_stacked_marks_are_refused(name):
    with pytest.raises(BadName, match="at most 24"):
        checked_name(name)


def test_a_name_is_shortened_between_letters():
    assert distinct_name("कि" * 30, ["कि" * 30]) == "कि" * 24 + " (2)"
    assert shortened("कि" * 24, code_points=5) == "किकि"


@given(st.lists(TRICKY | st.characters(), max_size=8).map("".join))
@example("Ada (2) (2)")
@example("\ufe0f (2)")
@example("An\u3164na\ufe0f")
def test_a_stored_likeness_leads_to_todays(name):
    assert likeness(first_releases_likeness(name)) == likeness(name) == likeness(likeness(name))


@pytest.mark.parametrize("name", [HINDI, LONGEST])
def test_a_long_name_fills_exactly_its_cell_in_the_terminal(name):
    assert [cell(name, width).cell_len for width in range(1, 40)] == list(range(1, 40))


def test_a_made_up_name_is_a_name_that_any_room_takes():
    names = {f"{adjective} {animal}" for adjective in ADJECTIVES for animal in ANIMALS}
    assert all(checked_name(name) == name for name in names)
    made = {made_up_name(Random(seed)) for seed in range(50)}
    assert made <= names and len(made) > 40
