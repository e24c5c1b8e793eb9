"""The page's Python answers as the server does. How a game flows is tested in tests/session."""

import json
from pathlib import Path

import pytest

from mastermind.game.daily import today
from mastermind.standalone import routes
from mastermind.standalone.store import BrowserStore
from tests.players import Player

EXPORT = (Path(__file__).parent.parent / "release/1.0/export.json").read_bytes()


def ask(path, body=None, records=()):
    return json.loads(routes.handle(BrowserStore(), path, body, f"[{','.join(records)}]"))


@pytest.fixture(scope="module")
def records():
    return [each["game"] for each in ask("/import", EXPORT)["writes"]]


def test_with_the_same_games_it_answers_as_a_server_does(site, records):
    ann = Player(site)
    ann.send("POST", "/import", content=EXPORT)
    boards = ("preset=classic", "pegs=3&colors=4&repeats=false&attempts=5")
    stats = f"/stats?today={today()}"
    for path in ("/export", stats, *(f"{stats}&{each}" for each in boards), f"/rules?{boards[1]}"):
        assert json.loads(ask(path, records=records)["text"]) == ann.send("GET", path).json(), path
    again = ask("/import", EXPORT, records)
    assert (json.loads(again["text"]), again["writes"]) == ({"added": 0, "known": len(records)}, [])


def test_the_list_of_games_comes_in_pages(records):
    first = json.loads(ask("/games?limit=2", records=records)["text"])
    rest = json.loads(ask(f"/games?limit=99&before={first['next']}", records=records)["text"])
    numbers = [game["id"] for game in first["items"] + rest["items"]]
    assert (numbers, rest["next"]) == (list(range(len(records), 0, -1)), None)
    assert json.loads(ask("/games?over=false", records=records)["text"])["items"] == []


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("/rules?pegs=many", None, "pegs must be a whole number"),
        ("/rules?repeats=maybe", None, "repeats must be true or false"),
        ("/preview?preset=chess", None, "no preset 'chess'"),
        ("/preview?mode=room", None, "needs a server"),
        ("/invitations", b"{}", "needs a server"),
        ("/games/7", None, "no such game"),
        ("/import", b"", "Nothing was imported. It is empty."),
        ("/solve", b'{"rules": {}, "rows": [{"guess": "1234"}]}', "Row 1"),
    ],
)
def test_a_refusal_names_its_cause(path, body, reason):
    assert reason in ask(path, body)["refusal"]["detail"]


def test_games_of_a_newer_version_are_refused(records):
    newer = json.dumps(json.loads(records[0]) | {"version": 2})
    assert "newer version" in ask("/games/1", records=[newer])["refusal"]["detail"]
