"""Our framing, held to that of the websockets library."""

import pytest
from aiohttp import WSCloseCode
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from mazerace_server.web.frames import BadFrame, FrameReader, frame


def masked(opcode, payload=b"", fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def read_all(data, chunk=10**6, limit=70_000):
    reader, received = FrameReader(limit), []
    for at in range(0, len(data), chunk):
        reader.unread += data[at : at + chunk]
        received += iter(reader.read, None)
    return received


@pytest.mark.parametrize("size", [0, 1, 125, 126, 65_535, 65_536])
def test_frames_of_every_length_class(size):
    payload = (b"\0abcdef" * size)[:size]
    assert frame(payload) == Frame(Opcode.TEXT, payload).serialize(mask=False)
    assert read_all(masked(Opcode.TEXT, payload)) == [(Opcode.TEXT, payload)]


@given(st.lists(st.text(max_size=200).map(str.encode), max_size=5), st.integers(1, 40))
def test_it_makes_no_difference_how_the_bytes_arrive(payloads, chunk):
    data = b"".join(masked(Opcode.TEXT, payload) for payload in payloads)
    assert read_all(data, chunk) == [(Opcode.TEXT, payload) for payload in payloads]


def test_fragments_are_joined_even_around_a_ping():
    data = (
        masked(Opcode.TEXT, b"ma", fin=False)
        + masked(Opcode.PING, b"?")
        + masked(Opcode.CONT, b"ze")
    )
    assert read_all(data) == [(Opcode.CONT, b""), (Opcode.PING, b"?"), (Opcode.TEXT, b"maze")]


@pytest.mark.parametrize(
    "data",
    [
        frame(b"not masked"),
        masked(Opcode.CONT, b"continues nothing"),
        masked(Opcode.TEXT, fin=False) + masked(Opcode.TEXT),
        b"\xc1\x80\0\0\0\0",
        b"\x83\x80\0\0\0\0",
        b"\x09\x80\0\0\0\0",
    ],
    ids=["unmasked", "stray", "interleaved", "compressed", "unknown opcode", "ping in fragments"],
)
def test_a_frame_against_the_standard_is_refused(data):
    with pytest.raises(BadFrame) as caught:
        read_all(data)
    assert caught.value.close_code is WSCloseCode.PROTOCOL_ERROR


@pytest.mark.parametrize(
    "data",
    [
        masked(Opcode.TEXT, bytes(10**6))[:10],
        masked(Opcode.TEXT, bytes(150), fin=False) + masked(Opcode.CONT, bytes(150), fin=False),
    ],
    ids=["by its header", "in fragments"],
)
def test_a_message_over_the_limit_is_refused_before_it_has_all_arrived(data):
    with pytest.raises(BadFrame) as caught:
        read_all(data, limit=200)
    assert caught.value.close_code is WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize(
    ("data", "close_code"),
    [
        (masked(Opcode.TEXT, b'{"x":"\xff"}'), 1007),
        (masked(Opcode.TEXT, b"\xd0", fin=False) + masked(Opcode.CONT, b"a"), 1007),
        (masked(Opcode.CLOSE, b"\x03\xe8\xff"), 1007),
        (masked(Opcode.CLOSE, b"\x03"), 1002),
        *(
            (masked(Opcode.CLOSE, code.to_bytes(2)), 1002)
            for code in (0, 999, 1005, 1006, 2999, 5000)
        ),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
async def test_bad_text_and_bad_goodbyes_close_with_the_standards_codes(site, data, close_code):
    ada = await site.join(await site.room())
    ada.socket.transport.write(data)
    await ada.socket.wait_closed()
    assert ada.socket.close_code == close_code


def test_a_character_may_span_fragments():
    data = masked(Opcode.TEXT, b"\xd0", fin=False) + masked(Opcode.CONT, b"\xb6")
    assert read_all(data)[-1] == (Opcode.TEXT, "ж".encode())
