"""Mutation fuzzers. The suite runs each briefly; tests/long/fuzz.py runs them for minutes."""

import contextlib
import json
import re
from pathlib import Path

from mazerace import MazeError, generate, shortest_path
from mazerace.files import FORMATS, read_maze, render
from mazerace.wire.codec import Malformed, decode, encode
from mazerace.wire.to_server import DECODER, Join
from mazerace_server.refused import Refused
from mazerace_server.web.frames import BadFrame, FrameReader
from tests.support.simulation import Simulation

_MAZE = generate(7, 5, seed=1)
_FILES = [
    render(_MAZE, form, path)
    for form in FORMATS
    for path in (None, None if form == "json" else shortest_path(_MAZE))
] + [
    b"+--+--+\n|S    |\n+  +--+\n|    G|\n+--+--+\n",
    b"o---o---o\r\n| S | G |\r\no   o   o\r\n|     G |\r\no---o---o\r\n",
    b"type octile\nheight 3\nwidth 4\nmap\n@.@@\n@..@\n@@.@\n",
    b'Maze one\n3 4\n"1",1,1,1,\n2,0,0,3,\n1,1,1,1,\n',
    b"1\t1\t1\n0\t0\t0\n1\t1\t1\n",
    b"# s # #\n# - - #\n# # g #\n",
    "████████\n██S   ██\n████ G██\n████████\n".encode(),
    b"%%%%%\n%P .%\n%%%%%\n",
]
_SAMPLES = {
    file.name: file.read_bytes()
    for file in sorted((Path(__file__).parents[1] / "fixtures" / "mazes").iterdir())
}
# An SVG takes a process to paint, so most of those are left to their own fuzzer.
_FILES += (it for name, it in _SAMPLES.items() if not name.endswith(".svg"))
PARSERS = {
    "files": _FILES,
    "listings": [
        *(it for name, it in _SAMPLES.items() if re.search("json|python|quoted", name)),
        b'{"rows": ["\\u2588\\u2588\\u2588", "...", "\\u2588\\u2588\\u2588"], "start": [1, 0]}',
    ],
    "line-art": [_SAMPLES["box-drawing.txt"], _SAMPLES["underscore.txt"], b"+-+-+\n|S G|\n+-+-+\n"],
    "grids": [
        it for name, it in _SAMPLES.items() if re.match("emoji|pandas|wide|solved|star", name)
    ],
    "pictures": [it for name, it in _SAMPLES.items() if re.search("png|bmp|gif|jpg|tif", name)],
    "svg": [
        _SAMPLES["svg-lines.svg"],
        _SAMPLES["style-sheet.svg"],
        render(_MAZE, "svg", shortest_path(_MAZE)),
    ],
}
_PIECES = [bytes([byte]) for byte in b'#X%* .,;\t\r\n"01239SGPE&+o-|@\0\x1b\xff\\[]{}:']
_PIECES += [
    text.encode()
    for text in (
        "█",
        "┼",
        "⬛",
        "_",
        "'",
        "-1",
        "1e9",
        "<g>",
        "\ufeff",
        "ß",
        "٣",
        "\u2028",
        "\x85",
        "9" * 30,
        "\n\n",
        "[" * 3000,
    )
]
_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2**31,
    2**70,
    1e308,
    0.5,
    "",
    "up",
    "\ud800",
    "\x1b[2J",
    "x" * 999,
    [],
    {},
]


def mutate(data, random):
    data = bytearray(data)
    for _ in range(random.randint(1, 6)):
        at, length = random.randint(0, len(data)), random.choice([0, 1, 1, 1, 4, 20])
        borrowed = data[(source := random.randint(0, len(data))) : source + random.randint(1, 20)]
        data[at : at + length] = random.choice(
            [b"", borrowed, random.randbytes(1), *[random.choice(_PIECES)] * 3]
        )
    return bytes(data)


def fuzz_a_file(random, samples=_FILES):
    """A file is refused in one printable line, or gives a maze that survives being saved."""
    data = mutate(random.choice(samples), random)
    options = random.choice([{}, {}, {"wall": "#"}, {"any_ends": True}, {"start": (1, 1)}])
    try:
        maze = read_maze(data, **options, tell=_must_be_printable)
    except MazeError as error:
        assert str(error).isprintable(), (data, error)
        return
    except Exception as error:
        raise AssertionError((data, options)) from error
    assert read_maze(render(maze, "text", shortest_path(maze))) == maze, data


def _must_be_printable(guess):
    assert guess.isprintable(), guess


def fuzz_a_room(random):
    """Damaged frames and messages, amid ordinary play, break no rule and raise nothing else."""
    simulation = Simulation(random.getrandbits(32))
    for _ in range(40):
        simulation.run(3)
        if simulation.room.is_closed or not simulation.room.roster.audience:
            continue
        who = random.choice(simulation.room.roster.audience)
        data = _damaged(encode(simulation.some_message(who)), random)
        _read_frames(mutate(b"\x81" + bytes([0x80 | len(data) % 128, 0, 0, 0, 0]) + data, random))
        with contextlib.suppress(Malformed, Refused):
            message = decode(data, DECODER)
            if isinstance(message, Join):
                simulation.carry_out(simulation.room.join(message, simulation.now)[1])
            else:
                simulation.send(who, message)
        simulation.check()


def _damaged(data, random):
    if random.random() < 0.4:
        return mutate(data, random)
    message = json.loads(data)
    fields = message.get("settings", message)
    fields[random.choice([*fields, "token", "key"])] = random.choice(_VALUES)
    return json.dumps(message).encode()


def _read_frames(data):
    reader = FrameReader(500)
    reader.unread += data
    with contextlib.suppress(BadFrame):
        while received := reader.read():
            assert len(received[1]) <= 500
