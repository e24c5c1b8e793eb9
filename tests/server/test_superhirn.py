import json

import pytest

from mastermind import score
from tests.support import secret_of

START = {"gameid": 0, "gamerid": "player1", "positions": 4, "colors": 6, "value": ""}


@pytest.mark.parametrize("gamer", ["player1", ""])
def test_a_game_has_exactly_five_fields_and_no_end(server, gamer):
    game = server.http.post("/", json=json.dumps(START | {"gamerid": gamer, "extra": 1})).json()
    assert game == START | {"gameid": game["gameid"], "gamerid": gamer}
    secret = secret_of(server.database, game["gameid"])
    for guess in ["1126"] * 15 + [secret, "1126"]:
        response = server.http.post("/", json=game | {"value": guess})
        assert (response.status_code, response.json()) == (
            200,
            game | {"value": str(score(secret, guess))},
        )
    assert server.http.get(f"/api/games/{game['gameid']}/").status_code == 404


@pytest.mark.parametrize("encoded", [dict, json.dumps])
def test_a_first_guess_with_an_empty_gameid_starts_the_game_and_is_scored(server, encoded):
    first = START | {"gameid": "", "value": "1126"}
    before = server.http.post("/", json=encoded(first | {"value": ""})).json()
    assert before == START | {"gameid": before["gameid"]}
    assert server.http.post("/", json=encoded(first | {"value": "1127"})).status_code == 400
    game = server.http.post("/", json=encoded(first)).json()
    number = before["gameid"] + 1  # the refused guess made no game
    secret = secret_of(server.database, number)
    assert game == START | {"gameid": number, "value": str(score(secret, "1126"))}
    then = server.http.post("/", json=encoded(game | {"gameid": str(number), "value": secret}))
    assert then.json() == game | {"value": "4,0"}


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"value": "1127"}, 400),
        ({"value": ""}, 400),
        ({"positions": 5}, 400),
        ({"gameid": 0, "positions": 10}, 400),
        ({"gameid": 0, "colors": 9}, 400),
        ({"gameid": 0, "gamerid": "a\0"}, 400),
        ({"gameid": None}, 400),
        ({"gamerid": "other"}, 403),
        ({"gameid": 2**31 - 1}, 404),
    ],
)
def test_failures(server, change, status):
    game = server.http.post("/", json=START).json()
    response = server.http.post("/", json=game | {"value": "1126"} | change)
    assert (response.status_code, list(response.json())) == (status, ["error"])


def test_the_pegs_dialect(start_server, home):
    server = start_server("--superhirn-feedback", "pegs").ready()
    game = server.http.post("/", json=START).json()
    secret = secret_of(str(home / "server.sqlite3"), game["gameid"])
    exact, near = score(secret, secret[::-1])
    assert server.http.post("/", json=game | {"value": secret[::-1]}).json()["value"] == (
        "8" * exact + "7" * near
    )
