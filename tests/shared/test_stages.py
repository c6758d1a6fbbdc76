"""Every stage of the campaign is sound, is what it says it is, and never changes."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec
import pytest

from mazerace.campaign.stages import CHAPTERS, STAGES, stage_maze
from mazerace.files.read import read_maze
from mazerace.grid import MazeError
from mazerace.maze_data import MazeData
from mazerace.racing.course import Course
from mazerace.racing.race import Entrant, Race
from mazerace.settings.groups import THICK_FOG, RaceRules
from mazerace_client.core.race.runner import Runner
from tests.support.mazes import ADA, in_sight
from tests.support.plain_search import PlainSearch
from tools.stages.drawings import drawing_of, file_text_of, maze_of
from tools.stages.measures import Measures, is_idle
from tools.stages.medal_times import GOLD, medal_times
from tools.stages.presses import PressGraph, known_in_full, steps_in
from tools.stages.search import search

MAZE_FILES = files("mazerace.campaign") / "mazes"
PINS = json.loads((Path(__file__).parents[1] / "fixtures" / "stages.json").read_bytes())
STAGES_IN = {chapter.title: chapter.stages for chapter in CHAPTERS}

each_stage = pytest.mark.parametrize("stage", STAGES.values(), ids=STAGES)


@cache
def graph_of(stage):
    return PressGraph(stage_maze(stage))


def best_route(stage):
    return graph_of(stage).best_route(GOLD.cost_at(stage.pace))


def time_raced_ms(stage, route):
    """Through the client's runner and the referee, with the gold player's pauses."""
    maze = stage_maze(stage)
    race = Race(Course.on(maze), RaceRules(pace=stage.pace, fog=stage.fog), [Entrant(ADA, "Ada")])
    runner = Runner(known_in_full(maze), stage.pace, one_step=False)
    now = GOLD.look_ms / 1000
    for press in route:
        now += GOLD.pause_ms / 1000
        runner.press(press.way, now)
        while runner.busy:
            now += runner.wait(now) or 0
            for move in runner.advance(now + 1e-9):
                assert race.step(ADA, move.dir, round(now * 1000)) is None
                runner.confirm(move.seq, race.racers[ADA].state.tile)
    return race.racers[ADA].time_ms


def test_a_stage_keeps_its_maze_fog_and_pace():
    """Records are kept by id, so a different stage needs a new id."""
    found = {id: [stage_maze(it).fingerprint(), it.fog, it.pace] for id, it in STAGES.items()}
    assert found == PINS


def test_each_stage_has_its_own_id_title_maze_and_file():
    stages = [stage for chapter in CHAPTERS for stage in chapter.stages]
    assert len({it.title for it in stages}) == len(set(map(stage_maze, stages))) == len(stages)
    assert sorted(it.name for it in MAZE_FILES.iterdir()) == sorted(
        f"{it.id}.json" for it in stages
    )


def test_stages_fit_a_small_terminal_and_chapters_fit_a_cup():
    assert all(len(chapter.stages) <= 12 for chapter in CHAPTERS)
    for stage in STAGES.values():
        maze = stage_maze(stage)
        assert maze.width <= 39 and maze.height <= 21 and len(stage.about) < 60, stage.id


@each_stage
def test_a_stage_has_its_stated_shortest_route_and_no_trap(stage):
    plain = PlainSearch(msgspec.to_builtins(MazeData.of(stage_maze(stage))))
    assert len(plain.best_path()) - 1 == stage.shortest
    assert not plain.has_trap()


@each_stage
def test_gold_goes_to_the_best_route_run_cleanly_and_to_no_clearly_longer_one(stage):
    medals, graph = stage.medals_ms, graph_of(stage)
    assert medals == medal_times(graph, stage.pace)
    assert time_raced_ms(stage, best_route(stage)) <= medals.gold < medals.silver < medals.bronze
    in_time = graph.routes_within(GOLD.cost_at(stage.pace), medals.gold - GOLD.look_ms)
    assert max(map(steps_in, in_time)) <= 1.15 * stage.shortest


@pytest.mark.parametrize("chapter", ["Checkpoints", "Doors", "Portals", "Ice", "Gates"])
def test_a_chapters_piece_is_alone_in_its_stages_and_matters_in_each(chapter):
    for stage in STAGES_IN[chapter]:
        maze, kind = stage_maze(stage), chapter.lower()
        assert list(maze.pieces.rules()) == [kind], stage.id
        assert not is_idle(maze, kind, best_route(stage), stage.pace), stage.id


def test_every_kind_of_piece_matters_in_a_mixture():
    _introduction, *puzzles = STAGES_IN["Mixtures"]
    for stage in puzzles:
        maze, route = stage_maze(stage), best_route(stage)
        assert len(kinds := maze.pieces.rules()) > 1, stage.id
        assert not [it for it in kinds if is_idle(maze, it, route, stage.pace)], stage.id


def test_fog_hides_the_way_in_its_chapter_and_in_no_other():
    assert tuple(it for it in STAGES.values() if it.fog) == STAGES_IN["Fog"]
    for stage in STAGES_IN["Fog"]:
        maze = stage_maze(stage)
        assert stage.fog > THICK_FOG
        assert maze.goal not in in_sight(maze, stage.fog, maze.start), stage.id


def test_a_stages_file_is_its_drawing_and_opens_as_any_maze_file_does():
    for stage in STAGES.values():
        maze, text = stage_maze(stage), (MAZE_FILES / f"{stage.id}.json").read_text("utf-8")
        assert file_text_of(maze_of(drawing_of(maze))) == text
        assert read_maze(text.encode()) == maze


@pytest.mark.parametrize("drawing", ["S...G ##", "S.?.G", "S....", "S.X.G", "S.1.G"])
def test_a_faulty_drawing_is_refused(drawing):
    with pytest.raises(MazeError):
        maze_of(drawing)


@pytest.mark.parametrize(("drawing", "share"), [("S.C.G", 0), ("C.S.G", 0.33), ("S.G.C", 0.33)])
def test_the_steps_back_from_a_dead_end_count_as_retraced(drawing, share):
    assert Measures.of(maze_of(drawing), 15).retraced == share


def test_a_search_improves_on_its_first_candidates():
    rink = "#######\n" + "#*****#\n" * 5 + "#######"
    found = [search(rink, "SG", presses=5, pace=15, tries=it, seed=1) for it in (10, 120)]
    first, later = (len(Measures.of(maze_of(it), 15).presses) for it in found)
    assert abs(later - 5) < abs(first - 5)
