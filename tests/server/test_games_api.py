import re

import pytest

from mastermind import score
from tests.support import secret_of

MISS = "aaaaaaab"
MULTIPART = "multipart/form-data; boundary=B"
PART = '--B\r\nContent-Disposition: form-data; name="players_count"\r\n\r\n2'


def new_game(server, *names, **fields):
    game = server.http.post("/api/games/", json={"players_count": len(names), **fields}).json()
    for name in names:
        assert server.http.post(f"/api/games/{game['id']}/join/", data={"name": name}).is_success
    return f"/api/games/{game['id']}", secret_of(server.database, game["id"])


def guess(server, path, name, code):
    return server.http.post(f"{path}/guess/", data={"name": name, "code": code})


def shape(response):
    """The status, and the body with every message replaced by `...`."""
    return response.status_code, re.sub(r'"[^"]* [^"]*"', "...", response.text.replace('\\"', ""))


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ({}, 1),
        ({"data": {"players_count": "2", "x": "y"}}, 2),
        ({"json": {"players_count": "3"}}, 3),
        ({"files": {"players_count": (None, "4"), "x": ("x.png", b"\xff")}}, 4),
        (
            {"content": "--B--\r\n", "headers": {"content-type": MULTIPART}},
            1,
        ),  # Django's empty form
    ],
)
@pytest.mark.parametrize("slash", ["/", ""])
def test_creating_a_game(server, body, count, slash):
    response = server.http.post(f"/api/games{slash}", **body)
    game = response.json()
    assert response.status_code == 201
    assert server.http.get(f"/api/games/{game['id']}{slash}").json() == game
    assert game in server.http.get(f"/api/games{slash}").json()
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z", game.pop("created_at"))
    assert game == {
        "id": game["id"],
        "players_count": count,
        "players": [],
        "colors": list("abcdefgh"),
        "code_length": 8,
        "round": 0,
        "solved": False,
    }


def test_a_game_in_lockstep(server):
    path, secret = new_game(server, " ann ", "<@U1>")
    first = guess(server, path, "<@U1>", MISS.upper())
    row = {"code": MISS, **score(secret, MISS)._asdict()}
    assert first.status_code == 201
    assert first.json() | {"created_at": ""} == {
        **row,
        "created_at": "",
        "past_results": [row],
        "num_guesses": 1,
        "solved": False,
    }
    assert shape(guess(server, path, "<@U1>", MISS)) == (400, '{"non_field_errors":[...]}')
    assert guess(server, path, "ann", secret).json()["solved"]
    assert shape(guess(server, path, "ann", secret)) == (400, "[...]")
    assert not guess(server, path, "<@U1>", MISS).json()["solved"]
    last = guess(server, path, "<@U1>", secret).json()
    assert [each["code"] for each in last["past_results"]] == [secret, MISS, MISS]
    game = server.http.get(path).json()
    assert (game["players"], game["round"], game["solved"]) == (["ann", "<@U1>"], 3, True)
    assert game in server.http.get("/api/games/").json()


@pytest.mark.parametrize("filename", [None, "field"])
def test_a_game_in_multipart(server, filename):
    def post(route, **fields):
        parts = {name: (filename, value.encode()) for name, value in fields.items()}
        return server.http.post(f"/api/games/{route}", files=parts).json()

    number = post("", players_count="1")["id"]
    secret = secret_of(server.database, number)
    assert post(f"{number}/join/", name="zoë") == {"name": "zoë"}
    assert post(f"{number}/hint/", name="zoë") == {"position": 0, "color": secret[0]}
    assert post(f"{number}/guess/", name="zoë", code=secret)["solved"]


def test_a_hint_is_the_leftmost_wrong_peg_even_out_of_turn(server):
    path, secret = new_game(server, "ann", "bob")
    hint = lambda: server.http.post(f"{path}/hint", json={"name": "ann"})  # noqa: E731
    assert hint().json() == hint().json() == {"position": 0, "color": secret[0]}
    guess(server, path, "ann", secret[:2] + ("a" if secret[2] != "a" else "b") + secret[3:])
    assert (hint().status_code, hint().json()) == (200, {"position": 2, "color": secret[2]})


def test_refusals_have_their_shapes(server):
    post = server.http.post
    path = f"/api/games/{post('/api/games/', data={'players_count': 2}).json()['id']}"
    assert shape(post(f"{path}/join/", json={"name": "ann"})) == (201, '{"name":"ann"}')
    for route in ("join", "guess", "hint"):  # joined twice; not started
        assert shape(post(f"{path}/{route}/", json={"name": "ann", "code": MISS})) == (400, "[...]")
    for name in ("", " ", "x" * 129, None, ["a"], "a\0b"):
        assert shape(post(f"{path}/join/", json={"name": name})) == (400, '{"name":[...]}')
    assert post(f"{path}/join/", json={"name": "Ann"}).status_code == 201
    assert shape(post(f"{path}/join/", json={"name": "late"})) == (400, "[...]")
    assert shape(guess(server, path, "late", MISS)) == (400, '{"name":...}')
    assert shape(guess(server, path, "ann", "abcdefgz")) == (400, '{"code":[...]}')
    for count in (0, 51, "two", 1.5, True):
        bad = post("/api/games/", json={"players_count": count})
        assert shape(bad) == (400, '{"players_count":[...]}')


def test_max_rounds(server):
    path, _ = new_game(server, "ann", max_rounds=1)
    assert guess(server, path, "ann", MISS).status_code == 201
    assert shape(guess(server, path, "ann", MISS)) == (400, "[...]")


@pytest.mark.parametrize(
    ("method", "path", "kind", "body", "status"),
    [
        ("GET", "/api/games/999999/", "", "", 404),
        ("POST", f"/api/games/{10**30}/join/", "", "", 404),
        ("DELETE", "/api/games/", "", "", 405),
        ("POST", "/api/games/", "application/json", "{broken", 400),
        ("POST", "/api/games/", "application/json", "[" * 20_000, 400),
        ("POST", "/api/games/", "application/json", " " * 70_000, 413),
        ("POST", "/api/games/", MULTIPART, "broken", 400),
        ("POST", "/api/games/", MULTIPART, PART, 400),
        ("POST", "/api/games/", MULTIPART, "--B\r\nA: b\r\n\r\n2\r\n--B--", 400),
        ("POST", "/api/games/", "multipart/form-data", f"{PART}\r\n--B--", 400),
        ("POST", "/api/games/", MULTIPART + "B" * 5000, f"{PART}\r\n--B--", 400),
        ("POST", "/api/games/", MULTIPART, f"{PART}{' ' * 70_000}\r\n--B--", 413),
        ("POST", "/api/games/", "text/plain", "hello", 415),
    ],
    ids=lambda value: str(value)[:16],
)
def test_http_failures(server, method, path, kind, body, status):
    response = server.http.request(method, path, content=body, headers={"content-type": kind})
    assert shape(response) == (status, '{"detail":...}')
    assert "multipart" not in server.log


def test_the_list_whole_and_in_pages(server):
    for _ in range(260):
        server.http.post("/api/games/")
    paged, link = [], "/api/games/?limit=100"
    while link:
        page = server.http.get(link)
        paged += page.json()
        link = page.links.get("next", {}).get("url")
    assert len(paged) >= 260
    assert paged == server.http.get("/api/games/").json()
