"""A room that a teacher runs: its starts, its lock, its names, its teams and its spreadsheet."""

import csv
import io
from collections import Counter

import pytest

from mazerace.made_up_names import ADJECTIVES, ANIMALS
from mazerace.racing.replay import disputes
from mazerace.settings.modes import FOR_A_CLASS
from mazerace.wire.to_client import (
    Collected,
    Error,
    Notice,
    Phase,
    Places,
    Progress,
    Results,
    Reveal,
    Tick,
)
from mazerace.wire.to_server import (
    Amend,
    AskHint,
    Begin,
    EndRace,
    Readmit,
    Ready,
    Remove,
    Rename,
    SetTeam,
)
from mazerace_server.refused import Refused
from mazerace_server.room.player_rows import player_rows
from mazerace_server.web.spreadsheets import players_csv
from tests.support.mazes import FORK, FORK_ROUTE, replay_of
from tests.support.stages import key_of
from tests.support.table import Table


def lesson(pupils=3, drawing=FORK, **settings):
    table = Table(drawing, **FOR_A_CLASS | settings)
    teacher = table.join("Teacher", watch=True, key=key_of("teacher"))
    return table, teacher, [table.join(f"Pupil {n}", key=key_of(n)) for n in range(pupils)]


def run_round(table, teacher, finishers):
    table.send(teacher, Begin())
    for who in finishers:
        table.walk(who, FORK_ROUTE)
    if table.phase is Phase.RACING:
        table.send(teacher, EndRace())
    return table.last(teacher, Results)


def players(table, teacher):
    table.wait(0.6)
    return {it.id: it for it in table.state(teacher).players}


def test_only_the_teacher_starts_a_round_however_ready_the_class_is():
    table, teacher, pupils = lesson()
    for phase in (Phase.LOBBY, Phase.RESULTS):
        for who in pupils:
            table.send(who, Ready())
        table.wait(300)
        assert table.phase is phase
        run_round(table, teacher, pupils)


@pytest.mark.parametrize("on_purpose", [False, True])
def test_no_pupil_gets_the_room_while_the_teacher_is_away(on_purpose):
    table, teacher, (ada, *_) = lesson()
    table.drop(teacher, on_purpose)
    table.wait(120)
    table.send(ada, Begin())
    assert (table.last(ada, Error).code, table.state(ada).host) == ("not_host", None)
    teacher = table.join("Teacher", watch=True, key=key_of("teacher"))
    assert table.state(ada).host == teacher


@pytest.mark.parametrize("fog", [None, 3])
def test_with_rivals_hidden_nobody_is_told_where_anybody_else_is(fog):
    table, teacher, (ada, bob, cy) = lesson(drawing=FORK.replace("S..", "S.C"), fog=fog)
    table.send(teacher, Begin())
    table.walk(ada, FORK_ROUTE)
    table.walk(bob, "RR")
    table.drop(cy)
    table.come_back(cy)
    screen = table.join("Screen", watch=True, bot=True)
    table.wait(1)
    for who in (teacher, screen, ada, bob, cy):
        told_of = {entry[0] for tick in table.all(who, Tick) for entry in tick.racers}
        told_of |= {it.id for it in table.all(who, Collected)}
        assert told_of == ({who} if who in (ada, bob, cy) else set())
    assert not table.all(screen, Reveal) and not table.all(teacher, Reveal)
    places = table.last(bob, Places)
    assert [(it.id, it.rank, it.percent) for it in places.places] == [
        (ada, 1, 100),
        (bob, 2, 33),
        (cy, 3, 0),
    ]
    assert table.last(screen, Progress) == table.last(teacher, Progress)


def test_in_fog_a_place_does_not_say_which_way_is_right():
    table, teacher, (ada, bob, _) = lesson(fog=3)
    table.send(teacher, Begin())
    table.walk(ada, "RRRR")
    table.walk(bob, "RRDD")
    table.wait(1)
    first, second, _ = table.last(ada, Places).places
    assert (first.rank, first.percent) == (second.rank, second.percent)


def test_the_teacher_sees_who_is_stuck_and_who_is_done():
    table, teacher, (ada, bob, cy) = lesson()
    table.send(teacher, Begin())
    table.walk(ada, FORK_ROUTE)
    table.walk(bob, "RRDDLL", gap=1)
    table.wait(6)
    table.walk(cy, "R")
    table.wait(1)
    assert table.last(teacher, Progress).racers == [
        (ada, 100, False),
        (cy, 16, False),
        (bob, 0, True),
    ]


def test_a_slow_pupil_has_the_longer_last_call_and_the_replay_verifies():
    table, teacher, (ada, bob, _) = lesson()
    table.send(teacher, Begin())
    table.walk(ada, FORK_ROUTE)
    table.wait(100)
    table.walk(bob, FORK_ROUTE)
    table.wait(20)
    assert [it.gained > 0 for it in table.last(ada, Results).cup.table] == [True, True, False]
    assert disputes(replay_of(table.saved[0])) == []


def test_points_by_score_add_up_the_scores():
    table, teacher, pupils = lesson()
    rounds = [run_round(table, teacher, order) for order in (pupils, pupils[:0:-1])]
    scores = Counter()
    for results in rounds:
        scores.update({it.id: it.score for it in results.standings})
    assert {it.id: it.points for it in rounds[-1].cup.table} == scores
    assert {it.id: it.wins for it in rounds[-1].cup.table} == dict(
        zip(pupils, (1, 0, 1), strict=True)
    )


def test_pupils_who_are_level_in_every_round_share_a_rank():
    table, teacher, pupils = lesson()
    rows = run_round(table, teacher, pupils[:1]).cup.table
    assert [(it.place, it.rank) for it in rows] == [(1, 1), (2, 2), (3, 2)]
    assert [row["place"] for row in sheet_of(table)] == ["1", "2", "2"]


def test_the_wrong_turn_that_caught_most_is_named():
    table, teacher, pupils = lesson()
    table.send(teacher, Begin())
    for who, route in zip(pupils, ("RRDU", "RRDD", "RL"), strict=True):
        table.walk(who, route)
    table.send(teacher, EndRace())
    turn = table.last(teacher, Results).common_wrong_turn
    assert (turn.at, turn.racers) == ((2, 3), 2)


def test_a_rated_race_cannot_be_cut_short_by_its_owner():
    table = Table()
    ada, bob = table.race("Ada", "Bob")
    for who, code in ((ada, "not_now"), (bob, "not_host")):
        table.send(who, EndRace())
        assert table.last(who, Error).code == code
    assert table.phase is Phase.RACING


def test_a_locked_room_takes_back_only_those_who_have_had_a_seat():
    table, teacher, (ada, *_) = lesson()
    guest = table.join("Guest")
    token = table.token(guest)
    table.send(teacher, Amend({"locked": True}))
    for who in (ada, guest):
        table.drop(who, on_purpose=True)
    table.restart()
    for newcomer in ({}, {"key": key_of(99)}, {"watch": True}, {"token": "made-up"}):
        with pytest.raises(Refused) as refused:
            table.join("Stranger", **newcomer)
        assert refused.value.code == "locked"
    table.join("Ada", key=key_of(0))
    table.join("Guest", token=token)
    table.join("Screen", watch=True, bot=True, key=key_of("teacher"))


def test_a_pupil_cannot_fill_a_locked_room_with_their_own_tabs():
    table, teacher, _ = lesson()
    table.send(teacher, Amend({"locked": True}))
    for how in ({}, {"bot": True}, {"watch": True}):
        with pytest.raises(Refused, match="locked"):
            table.join("Again", key=key_of(0), **how)


def test_watchers_cannot_keep_the_teacher_out():
    table, teacher, _ = lesson()
    table.drop(teacher, on_purpose=True)
    for number in range(64):
        table.join(f"Watcher {number}", watch=True)
    teacher = table.join("Teacher", watch=True, key=key_of("teacher"))
    assert table.state(teacher).host == teacher


def test_a_spare_tab_does_not_lower_its_teams_mean_and_a_removal_changes_no_past_round():
    table, teacher, (ada, bob, cy) = lesson(teams=2, points="places")
    table.join("Spare", key=key_of(1))
    teams = run_round(table, teacher, [ada, bob]).cup.teams
    assert [(it.team, it.points) for it in teams] == [(1, 8), (0, 5)]
    table.send(teacher, Remove(cy))
    assert table.last(teacher, Results).cup.teams == teams


@pytest.mark.parametrize("remedy", [Rename("Ada", 2), Remove(2), Amend({"names": "given"})])
def test_the_name_of_a_pupil_who_has_left_can_still_be_taken_off_the_table(remedy):
    table, teacher, pupils = lesson()
    run_round(table, teacher, pupils)
    table.drop(pupils[0], on_purpose=True)
    table.send(teacher, remedy)
    assert "Pupil 0" not in [it.name for it in table.last(teacher, Results).cup.table]
    assert "Pupil 0" not in [row["name"] for row in sheet_of(table)]


def test_a_pupil_removed_in_mid_race_is_named_nowhere_until_they_are_let_back_in():
    table, teacher, (ada, bob, _) = lesson(rounds=1)
    table.send(teacher, Begin())
    table.walk(ada, FORK_ROUTE)
    table.send(teacher, Remove(ada))
    table.wait(1)
    table.send(teacher, EndRace())
    assert table.last(bob, Places).places[0].name == "Removed player"
    assert table.last(bob, Results).standings[0].name == "Removed player"
    table.send(teacher, Readmit(ada))
    assert table.last(bob, Results).standings[0].name == "Pupil 0"


async def test_an_owner_cannot_write_a_name_on_the_public_boards(site):
    code = await site.room()
    owner, ada = await site.join(code, "Bob", key=key_of(1)), await site.join(code, key=key_of(2))
    for new_name in (None, "A fool"):
        if new_name:
            await owner.send("rename", name=new_name, id=ada.id)
        await owner.send("begin")
        for client in (ada, owner):
            client.seq = 0
            await client.run(await client.next("start"))
        results = await owner.next("results")
    assert results["standings"][0]["name"] == "A fool"
    assert [it["name"] for it in (await site.ask("/api/boards/ratings"))[1]["items"]] == [
        "Ada",
        "Bob",
    ]


def test_the_host_is_told_of_those_turned_away_and_can_add_seats_in_mid_race():
    table = Table(max_racers=2)
    ada, bob = table.race("Ada", "Bob")
    for name in ("Cy", "Cy", "Di"):
        with pytest.raises(Refused):
            table.join(name)
    assert (table.state(ada).turned_away, table.state(bob).turned_away) == (2, 0)
    assert table.last(ada, Notice).code == "turned_away" and not table.all(bob, Notice)
    table.send(ada, Amend({"max_racers": 4}))
    assert table.state(ada).turned_away == 0
    table.join("Cy")


def is_friendly(name):
    adjective, animal = name.split()
    return adjective in ADJECTIVES and animal in ANIMALS


def test_dealt_names_replace_typed_ones_everywhere_and_cannot_be_shaken_off():
    table, teacher, (ada, *others) = lesson()
    run_round(table, teacher, [ada])
    table.send(teacher, Amend({"names": "given"}))
    dealt, results = players(table, teacher)[ada].name, table.last(teacher, Results)
    assert all(is_friendly(it.name) for it in results.standings + results.cup.table)
    table.send(ada, Rename("Rude"))
    assert table.last(ada, Error).code == "name_given"
    table.drop(ada, on_purpose=True)
    ada, late = table.join("Rude", key=key_of(0)), table.join("")
    seated = players(table, teacher)
    assert seated[ada].name == dealt and is_friendly(seated[late].name)
    assert len({seated[who].name for who in (ada, late, *others)}) == 4


@pytest.mark.parametrize("names", ["typed", "given"])
def test_the_name_that_the_owner_gives_sticks_even_in_mid_race(names):
    table, teacher, (ada, bob, _) = lesson(names=names)
    table.send(teacher, Begin())
    table.send(bob, Rename("Rude", id=ada))
    assert table.last(bob, Error).code == "not_host"
    table.send(teacher, Rename("Ada L", id=ada))
    table.walk(ada, FORK_ROUTE)
    table.send(teacher, EndRace())
    assert table.last(bob, Results).standings[0].name == "Ada L"
    table.send(ada, Rename("Rude"))
    table.drop(ada, on_purpose=True)
    table.restart()
    ada = table.join("Rude", key=key_of(0))
    assert players(table, ada)[ada].name == "Ada L"


@pytest.mark.parametrize("teams", [1, 9, -1])
def test_a_number_of_teams_that_makes_no_sense_is_refused(teams):
    with pytest.raises(ValueError, match="teams"):
        Table(teams=teams)


def test_teams_are_dealt_evenly_and_a_latecomer_joins_the_smallest():
    table, teacher, pupils = lesson(7)
    table.send(teacher, Amend({"teams": 3}))
    seated = players(table, teacher)
    assert [seated[who].team for who in (teacher, *pupils)] == [None, 0, 1, 2, 0, 1, 2, 0]
    table.send(teacher, SetTeam(pupils[2], 1))
    late = table.join("Late")
    assert players(table, teacher)[late].team == 2
    table.send(teacher, SetTeam(late, 3))
    assert table.last(teacher, Error).code == "bad_settings"


def test_a_round_gives_a_team_the_mean_of_those_who_raced_for_it_then():
    table, teacher, (ada, bob, cy) = lesson(teams=2, points="places")
    first = run_round(table, teacher, [ada, bob])
    assert [(it.team, it.points) for it in first.cup.teams] == [(1, 8), (0, 5)]
    assert {it.id: it.team for it in first.standings} == {ada: 0, bob: 1, cy: 0}
    table.send(teacher, SetTeam(cy, 1))
    second = run_round(table, teacher, [ada, bob, cy])
    assert [(it.team, it.points, it.gained) for it in second.cup.teams] == [(0, 15, 10), (1, 15, 7)]
    assert all(disputes(replay_of(race)) == [] for race in table.saved)
    table.send(teacher, Amend({"teams": 3}))
    assert table.last(teacher, Error).code == "not_now"


def test_one_race_in_teams_has_a_table_of_teams():
    table, teacher, pupils = lesson(teams=2, rounds=1)
    assert len(run_round(table, teacher, pupils).cup.teams) == 2


def test_a_pupil_who_drops_out_and_returns_keeps_their_team_and_points():
    table, teacher, (_, bob, _) = lesson(teams=2)
    points = run_round(table, teacher, [bob]).cup.table[0].points
    table.drop(bob, on_purpose=True)
    table.join("Late")
    table.restart()
    bob = table.join("Bob", key=key_of(1))
    row = table.last(bob, Results).cup.table[0]
    assert (row.id, row.points, players(table, bob)[bob].team) == (bob, points, 1)


def sheet_of(table):
    data = players_csv(player_rows(table.room))
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_spreadsheet_has_a_row_for_each_player_with_every_round():
    table, teacher, (ada,) = lesson(1, teams=2)
    table.send(teacher, Rename("=1+1 李", id=ada))
    first = run_round(table, teacher, [ada]).standings[0]
    late = table.join("Łukasz")
    table.send(teacher, Begin())
    table.send(late, AskHint())
    table.walk(late, FORK_ROUTE)
    table.send(teacher, EndRace())
    table.restart()
    best, other = sheet_of(table)
    assert best == {
        "place": "1",
        "name": "'=1+1 李",
        "team": "Red Circles",
        "round_1_seconds": "0.6",
        "round_1_score": str(first.score),
        "round_1_hints": "0",
        "round_2_seconds": "",
        "round_2_score": "0",
        "round_2_hints": "0",
        "total": str(first.score),
    }
    assert (other["name"], other["round_1_score"], other["round_2_hints"]) == ("Łukasz", "", "1")


def test_outside_a_cup_the_spreadsheet_is_of_the_last_race():
    table, teacher, pupils = lesson(rounds=1)
    assert sheet_of(table) == []
    scores = [str(it.score) for it in run_round(table, teacher, pupils[::-1]).standings]
    table.send(teacher, Amend({"points": "places"}))
    table.send(teacher, Begin())
    assert [row["total"] for row in sheet_of(table)] == scores
    assert [row["name"] for row in sheet_of(table)] == ["Pupil 2", "Pupil 1", "Pupil 0"]
