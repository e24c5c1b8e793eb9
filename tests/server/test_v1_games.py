"""The modes, the coach and the history, through `/api/v1`."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import permutations
from pathlib import Path

import pytest

from mastermind import PRESETS, score
from mastermind.game import daily
from tests.players import CLASSIC, Player
from tests.support import secret_of


@pytest.fixture
def ann(server):
    return Player(server)


def test_a_seeded_game_is_won_reviewed_and_counted(ann):
    game = ann.post("/games", seed="a")
    assert (game["due"], game["secret"], game["rules"]["preset"]) == ("guess", None, "numerical")
    row = ann.guess(game, "1 2 3 4")["board"]["rows"][0]
    assert row["sentence"] == "Guess 1: 1 2 3 4. 1 exact, 2 near."
    assert ann.refusal(f"/games/{game['id']}/review", "GET") == (409, "not-over")
    assert ann.guess(game, "3271")["ending"] == ["Correct! The key was 3271"]
    assert [turn["remaining"] for turn in ann.get(f"/games/{game['id']}/review")["turns"]] == [
        216,
        1,
    ]
    assert (ann.get("/stats")["recent"], ann.get("/stats", preset="classic")["played"]) == ([2], 0)


def test_every_preset_and_a_board_sent_back_can_be_played(ann):
    presets = ann.get("/catalogue")["presets"]
    assert list(presets) == list(PRESETS)
    for rules in [*presets.values(), ann.get("/rules", preset="letters", pegs=3)]:
        game = ann.post("/games", rules=rules)
        assert game["rules"] == rules
        assert ann.guess(game, rules["alphabet"][: rules["pegs"]])["board"]["turn"] == 2


def test_a_refusal_has_a_code_and_costs_nothing(ann):
    path = f"/games/{ann.post('/games', seed='a')['id']}"
    assert ann.refusal(f"{path}/guesses", code="1123") == (422, "invalid-code")
    assert ann.refusal(f"{path}/guesses", code="1234", turn=2) == (409, "stale-move")
    assert ann.refusal(f"{path}/guesses", guess="1234") == (422, "invalid-request")
    assert ann.refusal(f"{path}/grades", exact=0, near=0) == (403, "forbidden")
    assert ann.refusal("/games", rules={"pegs": 11}) == (422, "invalid-rules")
    assert ann.refusal("/games", mode="daily", seed="a") == (422, "invalid-rules")
    assert ann.refusal("/games", mode="race", solvers=["me"]) == (422, "unknown-solver")
    assert ann.refusal("/games", rules={"presett": "easy"}) == (422, "invalid-request")
    assert ann.refusal("/nowhere") == (404, "not-found")
    for body, code in ((b"{", "bad-json"), (b"[" * 99, "bad-json"), (b" " * 70_000, "too-large")):
        assert ann.send("POST", f"{path}/guesses", content=body).json()["code"] == code
    assert ann.get(path)["board"]["turn"] == 1


def test_hints_come_in_steps_and_assist_warns(ann):
    game = ann.guess(ann.post("/games", seed="a"), "1234")
    hints = [ann.move(game, "hints") for _ in range(4)]
    assert [hint["step"] for hint in hints] == [1, 2, 3, 3]
    assert hints[-1]["peg"] == {"position": 0, "symbol": "3"}
    assert hints[-1]["game"]["board"]["hints"] == 2  # the deduction only restates the score
    assert ann.move(game, "hints", step=2)["guess"] == hints[1]["guess"]
    known = ann.get(f"/games/{game['id']}/assist", guess="3678")
    fits = (
        code for code in permutations("0123456789", 4) if score("".join(code), "1234") == (1, 2)
    )
    assert known["left"] == [sum(code[0] == "3" for code in fits)]  # of 216, with the peg
    assert "contradicts row 1" in known["warning"]


def test_a_maker_grades_and_a_wrong_grade_is_caught(ann):
    game = ann.post("/games", mode="maker", rules=CLASSIC, secret="3632", solvers=["knuth"])
    while not game["over"]:
        exact, near = score("3632", ann.move(game, "advance")["board"]["pending"])
        wrong = ann.refusal(f"/games/{game['id']}/grades", exact=0, near=4)
        assert wrong == (409, "wrong-grade")
        game = ann.move(game, "grades", exact=exact, near=near)
    assert game["ending"][0] == "The solver knuth broke the code in 5 guesses."


def test_grades_that_contradict_are_diagnosed_and_corrected(ann):
    game = ann.post("/games", mode="maker", rules={"pegs": 2, "colors": 2}, solvers=["consistent"])
    for _ in range(2):
        ann.move(game, "advance")
        ann.move(game, "grades", exact=0, near=0)
    assert ann.refusal(f"/games/{game['id']}/advance") == (409, "no-code-fits")
    assert ann.get(f"/games/{game['id']}/diagnosis")["suspects"] == [1, 2]
    assert ann.move(game, "audit", secret="22")["mistakes"] == ["Row 2: 22 gives 22 2,0, not 0,0."]
    assert ann.move(game, "corrections", changes=[{"row": 2, "exact": 2, "near": 0}])["over"]


def test_a_race_goes_a_round_at_a_time(ann):
    game = ann.post("/games", mode="race", rules=CLASSIC, secret="3632", solvers=["knuth"] * 2)
    seats = ann.move(game, "advance")["seats"]
    assert [(s["name"], s["rows"][0]["guess"]) for s in seats] == [
        ("knuth", "1122"),
        ("knuth 2", "1122"),
    ]
    assert ann.move(game, "resignation")["secret"] == "3632"


def test_a_duel_swaps_roles_and_keeps_the_score(ann):
    game = ann.post("/games", mode="duel", rules=CLASSIC, names=["Ann", "Bob"], secret="1234")
    assert ann.refusal(f"/games/{game['id']}/duel", secret="1111") == (409, "illegal-move")
    ann.guess(ann.guess(game, "1111"), "1234")
    second = ann.move(game, "duel", secret="6666")
    assert (second["codemaker"]["name"], second["seats"][0]["name"]) == ("Bob", "Ann")
    ann.guess(second, "6666")
    assert ann.get(f"/games/{second['id']}/duel")["points"] == {"Ann": 2, "Bob": 1}


def test_the_daily_counts_once_and_is_not_played_early(ann):
    today = daily.today()
    game = ann.post("/games", mode="daily", today=str(today))
    ann.guess(game, daily.daily_code(PRESETS["numerical"], today))
    assert "broken in 1 guess" in ann.post("/games", mode="daily")["share"]
    assert ann.get("/stats")["streak"] == {"current": 1, "best": 1}
    assert ann.refusal("/games", mode="daily", day=str(today + timedelta(3))) == (
        422,
        "invalid-date",
    )
    assert ann.refusal("/games", mode="daily", today="2020-01-01") == (422, "invalid-date")


def test_typed_boards_are_solved_and_reviewed(ann):
    rows = [{"guess": g, "exact": e, "near": 0} for g, e in (("1122", 0), ("3344", 0), ("5566", 1))]
    assert ann.post("/solve", rules=CLASSIC, rows=rows[:1])["remaining"] == 256
    assert ann.post("/solve", rules=CLASSIC, rows=rows)["suspects"] == [1, 2, 3]
    review = ann.post("/review", rules=CLASSIC, secret="1234", guesses=["1122", "1234"])
    assert review["turns"][0]["remaining"] == 208


def test_an_export_moves_to_another_player_once_and_lists_are_paged(server, ann):
    ids = [ann.guess(ann.post("/games", seed="a"), "3271")["id"] for _ in range(3)]
    ann.post("/games")
    first = ann.get("/games", over=True, limit=2)
    last = ann.get("/games", over=True, limit=2, before=first["next"])
    assert ([g["id"] for g in first["items"] + last["items"]], last["next"]) == (ids[::-1], None)
    export, bob = ann.send("GET", "/export").text.encode("utf-16"), Player(server, "bob")
    answers = [bob.send("POST", "/import", content=export).json() for _ in range(2)]
    assert answers == [{"added": 3, "known": 0}, {"added": 0, "known": 3}]
    assert bob.get("/stats") == ann.get("/stats")
    assert bob.refusal("/import", games=1) == (422, "bad-archive")


def test_a_key_gets_its_first_answer_also_after_a_restart(new_database, start_server):
    server = start_server("--database", database := new_database()).ready()
    ann, nobody = Player(server), Player(server)
    nobody.token = None
    session = nobody.post("/players", key="new", name="bob")
    game = ann.post("/games", rules={"preset": "letters"})
    path = f"/games/{game['id']}"
    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(
            lambda _: ann.post(f"{path}/guesses", "k", code="a" * 8), range(8)
        )
    assert others == [first] * 7
    assert ann.refusal(f"{path}/guesses", key="early", code="b" * 8, turn=3)[1] == "stale-move"
    ann.guess(game, "c" * 8)
    server.stop()

    ann.server = nobody.server = start_server("--database", database).ready()
    assert nobody.post("/players", key="new", name="bob") == session
    assert ann.post(f"{path}/guesses", "k", code="a" * 8) == first
    assert ann.refusal(f"{path}/guesses", key="early", code="b" * 8, turn=3)[1] == "stale-move"
    assert ann.refusal(f"{path}/guesses", key="k", code="b" * 8) == (422, "key-reused")
    assert ann.get(path)["board"]["turn"] == 3
    if database.startswith("sqlite"):
        stored = b"".join(f.read_bytes() for f in Path(database[10:]).parent.iterdir())
        assert secret_of(database, game["id"]).encode() in stored
        assert not any(token.encode() in stored for token in (ann.token, session["token"]))


def test_the_example_bot_of_the_docs_wins(server):
    bot = re.search(r"```python\n(.*?)```", Path("docs/api.md").read_text(), re.DOTALL)[1]
    assert len(bot.splitlines()) < 40
    done = subprocess.run([sys.executable, "-c", bot, server.url], capture_output=True, text=True)
    assert "Correct! The key was" in done.stdout, done.stderr


def test_the_api_docs_need_no_other_site(server):
    links = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", server.http.get("/docs").text)
    assert len(links) >= 3
    assert all(link[0] == "/" and server.http.get(link).is_success for link in links)


def test_the_catalogue_lists_the_modes_and_each_starts_with_its_options(site):
    ann = Player(site)
    modes = ann.get("/catalogue")["modes"]
    assert {"guesser", "daily", "maker", "race", "duel", "room"} <= {each["key"] for each in modes}
    for mode in (each for each in modes if each["listed"]):
        assert not any(each["local"] for each in mode["options"])
        options = {
            each["name"]: "1234" if each["required"] else each["default"]
            for each in mode["options"]
        }
        game = ann.post("/games", mode=mode["key"], options=options)
        assert (game["mode"], game["room"] is not None) == (mode["key"], mode["shared"])
    assert ann.refusal("/games", mode="superhirn") == (422, "invalid-request")


def test_a_preview_needs_no_token_and_stores_nothing(site):
    shown = site.http.get("/api/v1/preview", params={"preset": "hard", "attempts": 3}).json()
    ann = Player(site)
    assert ann.get("/preview")["id"] == shown["id"] == 0
    assert ann.get("/games")["items"] == []
    game = ann.post("/games", rules=shown["rules"])
    assert game == shown | {"id": game["id"], "updated_at": game["updated_at"]}


def test_beside_the_mode_a_secret_overrules_a_seed_and_a_spare_solver_is_passed_over(site):
    ann = Player(site)
    race = ann.post("/games", mode="race", secret="1234", seed="a")
    assert ann.move(race, "resignation")["secret"] == "1234"
    maker = ann.post("/games", mode="maker", solvers=["knuth", "parts"])
    assert [seat["solver"] for seat in maker["seats"]] == ["knuth"]
