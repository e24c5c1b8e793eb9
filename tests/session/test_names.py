"""The rules for a new name hold at every way in, and no stored name is held to them."""

import sqlite3
import unicodedata
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from mastermind.game import names
from mastermind.game.errors import InvalidName, NameTaken
from mastermind.game.setup import Seat
from mastermind.session.context import Context
from mastermind.session.local import LocalSession
from mastermind.ui.terminal.keyboard import printable
from mastermind.ui.terminal.standings import standings
from tests.players import CLASSIC, Player, room_of
from tests.support import guess, send, start_game

INVISIBLE = ["\u200b", "\u200d \u200c", "\u3164", "\u2800", "\ufe0f", "\u202e", "\U000e0061"]
ALIKE = [
    ("ann", "ann\u200b"),
    ("ann", "a\xadnn \u2060"),
    ("Zo\xe9", "Zoe\u0301"),
    ("Zo\xe9", "Zoe\u034f\u0301"),
    ("ann lee", "ann\xa0 lee"),
    ("\u2764", "\u2764\ufe0f"),
]
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
REAL = [
    PERSIAN,
    "\U0001f469\u200d\U0001f4bb",
    "\u2764\ufe0f",
    "ann\xa0lee",
    "\U0001fae8",
    "Zoe\u0301",
]


@pytest.mark.parametrize("name", INVISIBLE)
def test_a_name_with_nothing_visible_is_refused(name):
    with pytest.raises(InvalidName, match="visible"):
        names.parse_new_name(name)


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_is_kept_and_printed_as_typed(name):
    assert printable(names.parse_new_name(f" {name} ")) == name


@pytest.mark.parametrize(("one", "other"), [*ALIKE, *(pair[::-1] for pair in ALIKE)])
def test_names_that_look_the_same_clash(one, other):
    with pytest.raises(NameTaken):
        names.check_distinct(one, [Seat("bob"), Seat(other)])


@given(st.text(), st.sampled_from(["NFC", "NFD"]))
def test_the_form_of_a_name_does_not_change_its_appearance(name, form):
    assert names.appearance(unicodedata.normalize(form, name) + "\u200b") == names.appearance(name)


def test_no_control_or_override_reaches_the_terminal():
    overrides = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    printed = printable("".join(map(chr, range(0x10000))))
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, printed))
    assert not overrides & set(map(unicodedata.bidirectional, printed))
    assert printable("a\u200f\u202eb\x1b[2J") == "a?b?[2J"


def test_a_duel_prints_its_names_and_refuses_two_that_look_the_same(run):
    flags = ["duel", "--preset", "classic", "--name", PERSIAN, "--name"]
    assert f"{PERSIAN}, set a code for a\xa0b?" in run(*flags, "a\xa0b\u202e").stdout
    assert "different names" in run(*flags, PERSIAN + "\u200b", status=2).stderr
    assert "visible" in run(*flags, "\u200b", status=2).stderr


def test_the_standings_stay_in_columns(site):
    game, *_ = room_of(site, "ann", *REAL)
    assert len({cell_len(note.text.rpartition("  ")[0]) for note in standings(game)}) == 1


def test_the_api_refuses_them_wherever_it_takes_a_name(site):
    ann, bob, invalid, taken = Player(site), Player(site, "bob"), "invalid-name", "name-taken"
    room = ann.post("/rooms", rules=CLASSIC, seats=5, solvers=["knuth"])["room"]
    challenge = ann.post("/challenges", rules=CLASSIC, secret="1122")["room"]
    for path, body, cause in (
        ("/players", {"name": "\u200b"}, invalid),
        ("/rooms", {"name": "\u200b"}, invalid),
        ("/rooms", {"name": "Knuth", "seats": 2, "solvers": ["knuth"]}, taken),
        ("/challenges", {"name": "\u200b", "rules": CLASSIC, "secret": "1122"}, invalid),
        ("/join", {"name": "\u200b", "invite": room["invite"]}, invalid),
        ("/join", {"name": "ann\u200b", "invite": room["invite"]}, taken),
        ("/join", {"name": "KNUTH\u200d", "invite": room["invite"]}, taken),
        ("/join", {"name": "ann\u200b", "invite": challenge["invite"]}, taken),
    ):
        assert bob.refusal(path, **body)[1] == cause, body
    assert Player(site, "ann\u200b").refusal("/join", invite=room["invite"])[1] == taken
    assert len(bob.post("/join", invite=room["invite"], name="Ann")["seats"]) == 3


def test_the_other_protocols_refuse_them_in_their_own_shapes(site):
    game = site.http.post("/api/games/", json={"players_count": 3}).json()["id"]
    invisible, ann, alike, upper = (
        site.http.post(f"/api/games/{game}/join/", json={"name": name})
        for name in ("\u200b", "ann", "ann\u200b", "Ann")
    )
    assert [each.status_code for each in (invisible, ann, alike, upper)] == [400, 201, 400, 201]
    assert invisible.json() == {"name": ["A name must have a visible character."]}
    assert alike.json() == ["A player of that name has joined already."]
    start = {"gameid": 0, "positions": 4, "colors": 6, "value": ""}
    refused = site.http.post("/", json=start | {"gamerid": "\u200b"})
    assert (refused.status_code, list(refused.json())) == (400, ["error"])
    assert site.http.post("/", json=start | {"gamerid": ""}).status_code == 200


def test_a_stored_duel_is_exported_imported_and_played_on(history, run, tmp_path):
    duel = start_game(history, "duel", names=["ann", "bob"], secret="1122").game
    setup = replace(duel.match.setup, setter="\u200b", seats=(Seat("\u200b\u200b"),))
    session = LocalSession(history, Context(), replace(duel, match=duel.match.start(setup)))
    guess(session, "1122")
    send(session, "next", options={"secret": "3344"})
    assert session.game.match.names == ["\u200b"]
    guess(session, "3344")
    run("export", tmp_path / "games.json")
    imported = run("import", tmp_path / "games.json", MASTERMIND_HOME=str(tmp_path / "other"))
    assert "2 games" in imported.stdout


def test_a_stored_room_and_its_players_play_on(start_server, tmp_path):
    database = tmp_path / "server.sqlite3"
    server = start_server("--database", database).ready()
    stored = {"one": "Knuth", "two": "\u200b", "three": "ann", "four": "ann\u200b"}
    game, *players = room_of(server, *stored, seats=5, solvers=["knuth"])
    server.stop()
    with closing(sqlite3.connect(database)) as file, file:
        for old, new in stored.items():
            for table in ("players", "seats"):
                file.execute(f"UPDATE {table} SET name = ? WHERE name = ?", [new, old])
            file.execute("UPDATE moves SET data = replace(data, ?, ?)", [f'"{old}"', f'"{new}"'])
    server = start_server("--database", database).ready()
    for player in players:
        player.server = server
        player.guess(game, "1122")
        player.send("POST", f"/games/{game['id']}/resignation", json={})
    with players[0].events(game) as states:
        next(state for state in states if state["over"])
    for player in players:
        rematch = player.post(f"/games/{game['id']}/commands", action="next")["game"]
    assert {seat["name"] for seat in rematch["seats"]} == {"knuth", *stored.values()}
    unseen, room = players[1], players[2].post("/rooms", seats=2)
    assert unseen.join(room)["started"]
    assert unseen.post("/rooms", seats=2)["seats"][0]["name"] == "\u200b"
