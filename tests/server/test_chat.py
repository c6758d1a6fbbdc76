import pytest

from mazerace.wire.to_client import Chat, Error
from mazerace.wire.to_server import Amend, Mute, Say
from tests.support.mazes import FORK_ROUTE
from tests.support.table import Table


def heard(table, who):
    return [line.text for line in table.all(who, Chat)]


@pytest.mark.parametrize("text", ["Привет 👩‍🚀", "<b>[red]x", "สวัสดี", "x" * 200])
def test_everyone_hears_a_line_as_it_was_typed(text):
    table = Table()
    ada, bob = table.join("Ada"), table.join("Bob", watch=True)
    table.send(ada, Say(text))
    assert table.all(ada, Chat) == table.all(bob, Chat) == [Chat(ada, "Ada", text)]


def test_a_line_cannot_command_a_terminal():
    table = Table()
    table.send(ada := table.join(), Say("a\x1b[2J\nb\u202e"))
    assert heard(table, ada) == ["a\ufffd[2J b\ufffd"]


def test_a_joiner_gets_the_last_fifty():
    table = Table()
    ada = table.join()
    for number in range(60):
        table.send(ada, Say(str(number)))
        table.wait(2)
    assert heard(table, table.join("Bob")) == [str(number) for number in range(10, 60)]


@pytest.mark.parametrize(
    ("lines", "code"),
    [(["x" * 201], "chat_too_long"), (["x"] * 6, "chat_too_fast"), ([" \u3164"], "chat_empty")],
)
def test_a_refusal_is_clear_and_not_fatal(lines, code):
    table = Table()
    ada = table.join()
    for line in lines:
        table.send(ada, Say(line))
    assert [(it.code, it.fatal) for it in table.all(ada, Error)] == [(code, False)]
    assert heard(table, ada) == lines[:-1]


def test_the_host_can_mute_a_player_even_through_leaving_or_turn_chat_off():
    table = Table()
    ada, bob = table.join("Ada"), table.join("Bob")
    table.send(ada, Mute(bob))
    table.drop(bob, on_purpose=True)
    bob = table.join("Bob", token=table.token(bob))
    table.send(bob, Say("hey"))
    assert table.last(bob, Error).code == "muted" and table.state(ada).players[1].muted
    table.send(ada, Mute(bob, muted=False))
    table.send(bob, Say("sorry"))
    table.send(ada, Amend({"chat": False}))
    table.send(bob, Say("hello?"))
    assert table.last(bob, Error).code == "chat_off" and heard(table, ada) == ["sorry"]


def test_in_fog_a_watchers_line_reaches_racers_only_after_the_race():
    table = Table(fog=2)
    coach = table.join("Coach", watch=True)
    (ada,) = table.race("Ada")
    table.send(coach, Say("go right"))
    table.join(token=table.token(ada))
    assert heard(table, ada) == [] and heard(table, coach) == ["go right"]
    table.walk(ada, FORK_ROUTE)
    assert heard(table, ada) == heard(table, coach) == ["go right"]


async def test_chat_stays_out_of_the_log_and_the_replay(site, caplog):
    caplog.set_level("INFO")
    ada = await site.join(await site.room())
    await ada.send("chat", text="xyzzy")
    await ada.next("chat", text="xyzzy")
    _, replay = await site.ask(f"/api/races/{(await ada.race_alone())['race']}/replay")
    assert replay["runs"] and "joined" in caplog.text
    assert "xyzzy" not in f"{replay}{caplog.text}"
