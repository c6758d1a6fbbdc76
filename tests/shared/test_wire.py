import pytest

from mazerace.grid import Direction
from mazerace.names import BadName, checked_name, distinct_name
from mazerace.settings.flat import FlatSettings
from mazerace.wire.codec import Malformed, decode, decode_as
from mazerace.wire.to_server import DECODER, Move


@pytest.mark.parametrize(
    "name", ["Ada", "李小龍", "عائشة", "अनुराधा", "[/]", "<b>", "👩‍🚀", "x" * 24]
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert checked_name(f" {name} ") == name


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("", "empty"),
        (" \u200b ", "empty"),
        ("x" * 25, "at most 24"),
        *((f"Ada{control}", "control") for control in "\n\t\0\x1b\x7f\x9b\u202e\u2028\udc80"),
    ],
)
def test_a_bad_name_is_refused(name, complaint):
    with pytest.raises(BadName, match=complaint):
        checked_name(name)


def test_names_that_look_equal_are_told_apart():
    assert distinct_name("Bob", ["Ada"]) == "Bob"
    assert distinct_name("ada", ["Ada", "Ada (2)"]) == "ada (3)"
    assert distinct_name("A\u200bda", ["Ada"]) == "A\u200bda (2)"


def test_unknown_fields_are_ignored():
    assert decode(b'{"type":"move","seq":1,"dir":"up","x":[]}', DECODER) == Move(1, Direction.UP)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"{", "it is not valid JSON"),
        (b'{"type":"ready","x":' + b"[" * 9000, "it is not valid JSON"),
        (b'{"type":"join","protocol":1,"name":"\xff"}', "it is not valid JSON"),
        (b'{"type":"move","seq":1}', "dir is missing"),
        (b'{"type":"move","seq":0,"dir":"up"}', "seq must be at least 1"),
        (b'{"type":"move","seq":1,"dir":"north"}', "dir: there is no 'north'"),
        (b'{"type":"fly"}', "type: there is no 'fly'"),
    ],
)
def test_a_malformed_message_is_explained(data, reason):
    with pytest.raises(Malformed) as caught:
        decode(data, DECODER)
    assert str(caught.value) == reason


def test_an_explanation_never_echoes_much_of_the_input():
    with pytest.raises(Malformed) as caught:
        decode_as(b'{"algorithm":"' + b"\\u001b" * 2000 + b'"}', FlatSettings)
    assert len(str(caught.value)) < 200 and str(caught.value).isprintable()
