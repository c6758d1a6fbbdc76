from tools import protocol_types


def test_the_browsers_types_are_up_to_date():
    assert protocol_types.FILE.read_text("utf-8") == protocol_types.declarations(), "run make types"
