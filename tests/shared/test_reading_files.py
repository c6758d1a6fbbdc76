import io
import struct
import zlib
from random import Random

import numpy as np
import pytest
from PIL import Image

from mazerace import MazeError, shortest_path
from mazerace.files import read_maze
from tests.support.fuzzing import fuzz_a_file
from tests.support.mazes import FORK, maze_of

PLAIN = "\n".join(FORK.split()).replace(".", " ") + "\n"
GAPS = "#S###\n#...#\n###G#"


def spelled(symbols, separator="", drawing=FORK):
    """The drawing with other symbols for wall, floor, start and goal."""
    table = dict(zip("#.SG", symbols, strict=True))
    return "".join(separator.join(table[tile] for tile in row) + "\n" for row in drawing.split())


FORMS = {
    "ours": PLAIN,
    "X and two stars": spelled("X **"),
    "lower case": spelled("x.se"),
    "blocks": spelled("█ AB"),
    "star walls": spelled("*.SF"),
    "pacman": spelled("% P."),
    "p and g": spelled("#.pg"),
    "commas": spelled("1023", ","),
    "commas and spaces": spelled("10SF", ", "),
    "semicolons": spelled("01SE", ";"),
    "tabs": spelled("1023", "\t"),
    "empty cells": spelled(["X", "", "S", "G"], ","),
    "quoted": spelled(['"#"', '" "', '"S"', '"G"'], ","),
    "spaces": spelled("#-sg", " "),
    "several spaces": spelled("1023", "   "),
    "spaces and blank floor": spelled("# SG", " "),
    "decimals": spelled(["1.0", "0.0", "2.0", "3.0"], ","),
    "numpy": spelled([f"{digit:.18e}" for digit in (1, 0, 2, 3)], " "),
    "one decimal": spelled("1023", ",").replace("1", "1E+00", 1),
    "zeros and dots": spelled("0.SG"),
    "bare digits": spelled("1023"),
    "double width": spelled(["██", "  ", "S ", " G"]),
    "double letters": spelled(["##", "..", "SS", "GG"]),
    "zeros and a path": "0000000\n0*****0\n000 0*0\n0   0*0\n0000000\n",
    "plus and dash": "+--+--+--+\n|S       |\n+--+  +  +\n|     | G|\n+--+--+--+\n",
    "narrow drawing": "+-+-+-+\n|s    |\n+-+ + +\n|   |e|\n+-+-+-+\n",
    "micromouse": "o---o---o---o\n| S         |\no---o   o   o\n|       | G |\no---o---o---o\n",
}
SAVED_AS = {
    "as is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
    "no last newline": lambda text: text.rstrip("\n"),
    "indented": lambda text: "".join(f"    {line}\n" for line in text.splitlines()),
    "tab indented": lambda text: "".join(f"\t{line}\n" for line in text.splitlines()),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "ragged": lambda text: "".join(
        line + " " * n + "\n" for n, line in enumerate(text.splitlines())
    ),
    "title": lambda text: "# Maze 10 x 10, by Zoë\n=====\n" + text,
    "size": lambda text: "7 5\n" + text,
    "size on two lines": lambda text: "5\n7\n" + text,
    "size with a cross": lambda text: "11x11\n" + text,
    "caption": lambda text: text + "\nShortest path: 6 steps\n",
}


def test_every_form_is_the_same_maze_however_it_was_saved():
    for form, text in FORMS.items():
        for habit, save in SAVED_AS.items():
            try:
                assert read_maze(save(text).encode()) == maze_of(FORK), (form, habit)
            except MazeError as error:
                pytest.fail(f"{form}, {habit}: {error}")


def test_trailing_separators_and_empty_rows_are_a_spreadsheets_padding():
    text = "Maze,,,,,,,\n" + spelled("1023", ",").replace("\n", ",,\n") + ",,,,,,,\n"
    assert read_maze(text.encode()) == maze_of(FORK)


@pytest.mark.parametrize("symbols", ["#   ", "1000", "0111"])
def test_two_gaps_in_the_border_are_the_ends(symbols):
    assert read_maze(spelled(symbols, drawing=GAPS).encode()) == maze_of(GAPS)


def test_a_gap_on_the_right_survives_the_trimming_of_spaces():
    assert read_maze(b"####\n   #\n##\n####\n") == maze_of("#### S..# ##.G ####")


def test_without_a_border_one_is_wall():
    assert read_maze(b"S 1 0\n0 1 0\n0 0 F\n") == maze_of("S#. .#. ..G")


def test_a_line_of_spaces_in_an_open_maze_is_floor():
    assert read_maze(b"S##\n   \n##G\n") == maze_of("S## ... ##G")


def test_of_several_goals_the_nearest_counts():
    assert read_maze(b"########\n#G   SG#\n########\n").goal == (1, 6)
    assert read_maze(b"########\n#G   SG#\n########\n", start=(1, 2)).goal == (1, 1)


def test_a_moving_ai_map_takes_its_ends_from_the_caller():
    data = b"type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.G@T\r\nWS..\r\n"
    assert read_maze(data, start=(0, 0), goal=(1, 3)) == maze_of("S.## #..G")


def test_the_wall_option_settles_a_doubt():
    assert read_maze(b"QQQQQ\nQS#GQ\nQQQQQ\n", wall="q") == maze_of("##### #S.G# #####")
    assert shortest_path(read_maze(b"#####\n#SXG#\n#####\n", wall="#X")) is None


def test_the_workshop_may_open_a_maze_that_has_no_ends():
    assert read_maze(spelled("#...").encode(), any_ends=True) == maze_of(FORK)


def png(pixels, mode):
    output = io.BytesIO()
    Image.fromarray(np.array(pixels, dtype=np.uint8)).convert(mode).save(output, "PNG")
    return output.getvalue()


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_a_png_at_one_pixel_a_tile(mode):
    assert read_maze(png(~maze_of(GAPS).walls * 255, mode)) == maze_of(GAPS)


def test_transparent_pixels_are_floor():
    pixels = np.zeros((3, 5, 4))
    pixels[..., 3] = maze_of(GAPS).walls * 255
    assert read_maze(png(pixels, "RGBA")) == maze_of(GAPS)


def png_claiming(width, height):
    data = png([[0]], "L")
    header = b"IHDR" + struct.pack("!II", width, height) + data[24:29]
    return data[:12] + header + struct.pack("!I", zlib.crc32(header)) + data[33:]


REFUSED = {
    "no maze": b"\n\n",
    "no maze in": b"Just some words.\n",
    r"'#' \(line 1, column 1\) and 'X' \(line 2, column 3\).*--wall": b"#####\n#SXG#\n#####",
    r"'\?' at line 3, column 5.*--wall": b"Title\n  #####\n  #S?G#\n  #####",
    r"'Q' at line 1, column 3": b"XXQXX\nXS GX\nXXXXX",
    r"line 2, column 2 and another at line 2, column 4.*--from": b"######\n#S SG#\n######",
    "No goal is marked.*--to": b"####\n#S #\n####",
    "No start is marked.*--from": b"####\n#G #\n####",
    "not one start and one goal.*'E' at line 2, column 4": b"#####\n#SGE#\n#####",
    r"3 gaps \(the third at line 3, column 2\).*--from": b"# # #\n#   #\n# ###\n",
    "line 2, column 2 holds '10'": b"1,1,1\n2,10,3\n1,1,1",
    "line 1, column 1 holds 'about 1'": b"about 1,1,1,1\n2,0,0,3\n1,1,1,1",
    "line 1, column 2 holds 'NaN'": b"1,NaN,1,1\n2,0,0,3\n1,1,1,1",
    "'O' at line 3, column 3": b"#######\n#S   G#\n##oz###",
    "line 2, column 3 does not fit": b"+--+--+\n|S|  G|\n+--+--+",
    "Line 3 is out of turn": b"+--+--+\n|S    |\n|    G|\n+--+--+",
    "promises 3 rows": b"type octile\nheight 3\nwidth 2\nmap\n..\n",
    "line 2.*UTF-8": b"###\n#\xe9#\n",
    "damaged": png([[0] * 99] * 99, "L")[:50],
    "SVG is for printing": b'<svg xmlns="http://www.w3.org/2000/svg"/>',
    "neither dark": png([[0, 128]], "L"),
    "90000×90000 tiles is too large": png_claiming(90_000, 90_000),
    "9×999999999 tiles is too large": b"type octile\nheight 999999999\nwidth 9\nmap\n",
    "4002×2 tiles is too large": b"S" + b"#" * 4001 + b"\nG#\n",
    "Line 1 is too long": b"#" * 100_000,
    "limit is 4001 rows": b"#\n" * 9000,
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_a_doubtful_file_is_refused_with_the_place_and_the_remedy(complaint):
    with pytest.raises(MazeError, match=complaint):
        read_maze(REFUSED[complaint])


def test_damaged_files_are_read_or_refused():
    for seed in range(1500):
        fuzz_a_file(Random(seed))
