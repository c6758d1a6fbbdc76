from types import SimpleNamespace

import ifaddr
import pytest

from mazerace_client.core.errors import BadInput
from mazerace_client.core.launcher import JoinPlan
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.stored.profile import Profile, key_for
from mazerace_client.core.stored.seat_memory import seat_memory
from mazerace_client.local_player import LocalPlayer
from mazerace_server.listening import addresses_of

INVITE = Invite("http://127.0.0.1:8765", "ACDEFH")


@pytest.mark.parametrize(
    ("typed", "socket_url"),
    [
        (" http://Host:81/rooms/acdefh/ ", "ws://host:81/rooms/ACDEFH/ws"),
        ("https://host:443/games/maze/rooms/ACDEFH?steps", "wss://host/games/maze/rooms/ACDEFH/ws"),
        ("[::1]:81/rooms/ACDEFH", "ws://[::1]:81/rooms/ACDEFH/ws"),
        ("acdefh", "ws://usual:1/rooms/ACDEFH/ws"),
    ],
)
def test_invites_as_people_paste_them(typed, socket_url):
    assert Invite.parse(typed, "usual:1").socket_url == socket_url


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ACDEFH",
        "http://host",
        "ftp://host/rooms/ACDEFH",
        "http://h:99999/rooms/ACDEFH",
        "http://[/rooms/ACDEFH",
    ],
)
def test_what_is_not_an_invite(typed):
    with pytest.raises(BadInput):
        Invite.parse(typed)


def test_the_home_network_is_the_first_address_offered(monkeypatch):
    ips = [
        SimpleNamespace(ip=ip)
        for ip in ("127.0.0.1", "172.17.0.1", "169.254.0.9", ("::1", 0, 0), "192.168.1.5")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert addresses_of("0.0.0.0", 1) == [
        "http://192.168.1.5:1",
        "http://172.17.0.1:1",
        "http://127.0.0.1:1",
    ]


def test_each_server_gets_its_own_lasting_key(home):
    assert key_for("https://one") == key_for("https://one") != key_for("https://two")
    assert (home / "secret").read_text() not in key_for("https://one")


def test_keys_never_change_since_records_are_kept_by_them(home):
    home.mkdir()
    (home / "secret").write_text("00" * 32)
    assert key_for("local")[:16] == "7ac4decd2411feae"


def test_the_profile_is_remembered_and_a_broken_one_is_not_overwritten(home):
    Profile("Zoë", "http://host:1").save()
    assert Profile.load() == Profile("Zoë", "http://host:1")
    (home / "profile.json").write_text("{")
    with pytest.raises(BadInput, match=r"profile\.json"):
        Profile.load()


def test_a_restart_finds_its_token_but_a_second_terminal_does_not():
    with seat_memory(INVITE, "Ada", watch=False) as first:
        first.remember("token")
        with seat_memory(INVITE, "Ada", watch=False) as second:
            assert second.recall() is None
    with seat_memory(INVITE, "Ada", watch=False) as restarted:
        assert restarted.recall() == "token"


def test_an_empty_secret_is_made_afresh(home):
    home.mkdir()
    (home / "secret").write_text("\n")
    assert key_for("local") == key_for("local")
    assert len((home / "secret").read_text()) == 64


def test_a_secret_that_cannot_be_read_is_named(home):
    (home / "secret").mkdir(parents=True)
    player = LocalPlayer(JoinPlan(INVITE, "local"), "Ada", print, one_step=False)
    assert str(home / "secret") in player.warnings[0] and "guest" in player.warnings[0]


@pytest.mark.parametrize("stored", [None, "", " \n", "{}"])
def test_a_new_player_gets_a_made_up_name_that_lasts_but_is_not_shown_unasked(home, stored):
    home.mkdir()
    if stored is not None:
        (home / "profile.json").write_text(stored)
    profile = Profile.load()
    assert profile.needs_name and len(profile.name.split()) == 2 and Profile.load() == profile
    profile.choose_name(profile.name)
    assert not Profile.load().needs_name


@pytest.mark.parametrize(("name", "is_asked"), [("jsmith", True), ("Jo", False)])
def test_a_login_name_that_an_earlier_release_stored_is_asked_about(monkeypatch, name, is_asked):
    monkeypatch.setenv("LOGNAME", "jsmith")
    assert Profile(name).needs_name == is_asked
