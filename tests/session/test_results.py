"""Who won, and which games and figures a player is shown."""

from dataclasses import replace

import pytest

from mastermind.session.api_types import Games
from mastermind.session.read_state import action_named
from tests.players import Player
from tests.support import CLASSIC, guess, send

SMALL = replace(CLASSIC, pegs=3)


def test_a_duel_is_decided_after_each_even_number_of_rounds(player):
    session, headlines = player.start("duel", names=["Ann", "Bob"], secret="1234"), []
    for misses in (1, 0, 0, 1):
        for _ in range(misses):
            assert guess(session, "6666")["standing"].startswith("Score: ")
        state = guess(session, "1234")
        headlines.append((state["headline"], action_named(state, "next")["expected"]))
        send(session, "next", options={"secret": "1234"})
    assert headlines == [
        ("Broken in 2 guesses", True),
        ("Ann wins the duel, 2 to 1", False),
        ("Broken in 1 guess", True),
        ("The duel is drawn, 3 all", False),
    ]
    assert state["ending"][-1] == "The duel is drawn, 3 all."


@pytest.mark.parametrize("solvers", [["knuth", "consistent"], ["consistent", "knuth"]])
def test_a_races_headline_names_the_winner(player, solvers):
    session = player.start("race", solvers=solvers, secret="1122")
    while not session.state()["over"]:
        send(session, "advance")
    assert session.state()["headline"] == "Solver “knuth” wins"


def test_custom_boards_are_listed_with_the_figures(player):
    for rules in (CLASSIC, SMALL):
        send(player.start(rules=rules), "resign")
    assert [each["name"] for each in player.stats()["custom"]] == ["custom 3x6"]


@pytest.mark.parametrize("player", ["remote", "browser"], indirect=True)
def test_games_are_listed_by_board_and_kind(player):
    def listed(query):
        ask = getattr(player, "ask", None) or (lambda path: _get(player.api, path))
        return [each["id"] for each in ask(f"/games?{query}")["items"]]

    unplayed, classic, small = (player.start(rules=each) for each in (CLASSIC, CLASSIC, SMALL))
    send(classic, "resign")
    send(small, "hint")
    unplayed, classic, small = (each.state()["id"] for each in (unplayed, classic, small))
    assert listed("begun=true") == [small, classic]
    assert listed("preset=classic") == [classic, unplayed]
    assert listed("preset=classic&pegs=3&over=false&shared=false") == [small]
    assert listed("shared=true") == []


def _get(api, path):
    path, _, query = path.partition("?")
    return api.get(Games, path, **dict(pair.split("=") for pair in query.split("&")))


@pytest.mark.parametrize(
    ("path", "body", "detail"),
    [
        ("/rooms", {"seats": 51}, "seats must be at most 50."),
        ("/rooms", {"seats": "many"}, "seats must be a whole number."),
        ("/join", {"invite": "a b"}, "invite must be 1 to 64 letters, digits, - or _."),
        ("/challenges", {}, "secret is missing."),
        ("/games", {"day": "soon"}, "day must be a date such as 2026-01-02."),
        ("/games", {"colour": 1}, "colour is not a known field."),
    ],
)
def test_a_bad_request_is_refused_in_plain_words(site, path, body, detail):
    assert Player(site).send("POST", path, json=body).json()["detail"] == detail
