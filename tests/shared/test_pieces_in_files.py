import io
import json

import pytest
from PIL import Image
from pypdf import PdfReader

import mazerace
from mazerace import Door, Gate, Maze, MazeError, distances, generate, shortest_path
from mazerace.files import is_our_maze_file, read_maze, render
from mazerace.generators.recipe import Recipe
from mazerace.pieces import RULES
from mazerace.searches import compare
from mazerace.sheets import Sheets
from mazerace.wire.api import RoomRequest
from mazerace.wire.codec import Malformed, decode_as
from tests.support.mazes import maze_of

MAZE = maze_of("""
    ###########
    #S.C..X..1#
    #.#########
    #x#1~~>..G#
    ###########
""")
JSON = render(MAZE, "json").decode()
FIELDS = json.loads(JSON)


def saved_as(image, form, **options):
    output = io.BytesIO()
    image.save(output, form, **options)
    return output.getvalue()


@pytest.mark.parametrize(
    ("form", "solved"), [("json", False), ("png", False), ("png", True), ("svg", True)]
)
def test_every_piece_is_read_back(form, solved):
    data = render(MAZE, form, shortest_path(MAZE) if solved else None)
    assert read_maze(data, tell=pytest.fail) == MAZE
    assert read_maze(data, goal=(3, 8)).pieces == MAZE.pieces
    assert is_our_maze_file(data)


def test_json_leaves_out_the_kinds_that_a_maze_lacks():
    assert json.loads(render(maze_of("S>G"), "json")) == {
        "rows": ["..."],
        "start": [0, 0],
        "goal": [0, 2],
        "gates": [{"at": [0, 1], "dir": "right"}],
    }


@pytest.mark.parametrize("form", ["text", "x", "zero"])
def test_text_refuses_pieces_and_names_a_form_that_holds_them(form):
    with pytest.raises(MazeError, match="can't hold doors or portals or gates or ice: use JSON"):
        render(MAZE, form)


@pytest.mark.parametrize(
    "text",
    [
        f"My maze\n```json\n{JSON}```\n",
        f"const maze = {JSON};",
        "\ufeff" + JSON.replace("\n", "\r\n"),
        json.dumps({"version": 2, "maze": FIELDS}),
        json.dumps(FIELDS | {"title": "Mine", "start": ["1", 1.0]}),
    ],
)
def test_what_surrounds_the_json_is_ignored(text):
    assert read_maze(text.encode(), tell=pytest.fail) == MAZE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (str(FIELDS), "line 1, column 2"),
        (JSON.replace('"right"', '"right",'), "mistake at line"),
        (JSON.replace('"portals"', '"Portals"'), 'write "portals"'),
        (JSON.replace('"doors"', '"door"'), 'write "doors"'),
        (JSON.replace('"checkpoints"', '"ice"'), "'ice' twice"),
        (JSON.replace('"goal"', '"end"'), 'needs "goal"'),
        (json.dumps(FIELDS | {"ice": "3,4"}), 'needs "ice" as a list'),
        (json.dumps(FIELDS | {"rows": ["# #"]}), "only '#' and '.'"),
        (JSON.replace("right", r"\ud800"), "bad escape"),
        (JSON + JSON, "keep to one object"),
    ],
)
def test_faulty_json_is_refused_rather_than_read_without_its_pieces(text, cause):
    with pytest.raises(MazeError, match=cause):
        read_maze(text.encode())


def test_a_list_under_an_unknown_name_is_not_ignored_silently():
    guesses = []
    read_maze(JSON.replace("portals", "teleports").encode(), tell=guesses.append)
    assert len(guesses) == 1 and "Ignored the JSON's 'teleports'" in guesses[0]


def test_an_end_cannot_be_moved_onto_a_piece():
    with pytest.raises(MazeError, match="start 3,4 is on a piece"):
        read_maze(JSON.encode(), start=(3, 4))


def test_naming_the_walls_does_not_drop_pieces():
    with pytest.raises(MazeError, match="leave out --wall"):
        read_maze(JSON.encode(), wall=".")


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        ({"doors": [{"door": [1, 6]}]}, "door at 1,6 has no key"),
        ({"doors": [[1, 6]]}, "door at 1,6 has no key"),
        ({"doors": [{"key": [3, 1]}]}, "key at 3,1 has no door"),
        ({"portals": [[[1, 9]]]}, "portal at 1,9 has no twin"),
        ({"portals": [[1, 9], [3, 3]]}, "portal at 1,9 has no twin"),
        ({"portals": [[[1, 9], [3, 3], [1, 2]]]}, "portal at 1,9 has more than one twin"),
        ({"gates": [{"at": [3, 6], "dir": "east"}]}, 'gate at 3,6 needs a "dir"'),
        ({"ice": [[3, 4], [3]]}, "ntry 2 of ice must look like"),
        ({"ice": [[0, 0]]}, "ice 0,0 is in a wall"),
        ({"ice": [[9, 0]]}, "ice 9,0 is off the grid"),
        ({"ice": [[1, 6]]}, "ice 1,6 needs a tile of its own"),
    ],
)
def test_a_broken_piece_gets_the_same_words_everywhere(broken, words):
    fields = FIELDS | broken
    with pytest.raises(MazeError, match=words):
        read_maze(json.dumps(fields).encode())
    with pytest.raises(MazeError, match=words):
        mazerace.from_json(fields)
    with pytest.raises((MazeError, Malformed), match=words):
        decode_as(json.dumps({"maze": fields}), RoomRequest).maze.to_maze()


def test_a_drawing_has_a_legend_and_is_not_read():
    assert str(MAZE).splitlines()[1:4] == ["#S C  P  1#", "# #########", "#p#1~~>  G#"]
    assert RULES["ice"] in str(MAZE)
    with pytest.raises(MazeError, match="only to look at"):
        read_maze(str(MAZE).encode(), wall="#")


def test_a_changed_picture_is_refused():
    png, svg = render(MAZE, "png"), render(MAZE, "svg")
    image = Image.open(io.BytesIO(png))
    metadata = png[png.index(b"tEXt") - 4 : png.index(b"IDAT") - 4]
    painted = image.copy()
    painted.paste("white", (64, 64, 96, 96))
    bare = saved_as(painted, "PNG")
    first_data = bare.index(b"IDAT") - 4
    copies = [
        bare[:first_data] + metadata + bare[first_data:],
        saved_as(image.crop((0, 0, 352, 160)), "PNG"),
        saved_as(image.reduce(2), "JPEG"),
        MAZE._repr_png_(),
        svg.replace(b"M0 2H1v1H0z", b""),
        svg.replace(b'"right"', b'"left"'),
    ]
    for copy in copies:
        assert not is_our_maze_file(copy)
        with pytest.raises(MazeError, match="changed copy"):
            read_maze(copy)


def test_a_solution_is_not_drawn_between_portals():
    svg = render(MAZE, "svg", shortest_path(MAZE)).decode()
    assert '9.5,1.5" fill="none"' in svg and '<polyline points="3.5,3.5 4.5,3.5' in svg


def test_a_sheet_gives_the_rules_of_its_pieces():
    pdf = Sheets().pdf(Recipe(seed=1, doors=2, portals=2))
    text = PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
    assert [kind for kind, rule in RULES.items() if rule in text] == ["doors", "portals"]


def test_the_library_builds_and_solves_a_maze_with_pieces():
    maze = Maze([[False] * 6], (0, 1), (0, 5), doors=[Door((0, 2), (0, 0))])
    assert mazerace.shortest_route(maze) == "LRRRRR" and mazerace.grade(maze).length == 6
    assert distances(maze, maze.start).tolist() == [[1, 0, 3, 4, 5, 6]]
    with pytest.raises(MazeError, match='gate at 0,3 needs a "dir"'):
        maze.with_pieces(gates=[Gate((0, 3), "east")])


@pytest.mark.parametrize("pieces", [{"doors": 3}, {"portals": 4}, {"gates": 8}, {"ice": True}])
def test_distances_agree_with_the_shortest_path(pieces):
    maze = generate(25, 21, seed=2, **pieces)
    assert distances(maze, maze.start)[maze.goal] == len(shortest_path(maze)) - 1


def test_searches_that_know_only_walls_refuse_pieces():
    with pytest.raises(MazeError, match="without doors"):
        compare(MAZE)
