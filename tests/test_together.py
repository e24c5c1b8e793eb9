"""The five front ends are one game."""

import json
import re

from playwright.sync_api import expect

from mastermind import PRESETS, score
from mastermind.game import daily
from tests.players import CLASSIC, Player
from tests.support import secret_of


def scores(pattern, text):
    return [(int(exact), int(near)) for exact, near in re.findall(pattern, text)]


def test_one_scripted_game_gets_the_same_scores_everywhere(
    run, site, visit, open_window, slack, tmp_path
):
    secret = daily.daily_code(PRESETS["classic"], daily.today())
    script = [code for code in ("1122", "3345", "6661", secret[::-1]) if code != secret]
    script = [*dict.fromkeys(script)]
    wanted = [score(secret, code) for code in script]
    spoken = r"(\d) exacts?, (\d) near"

    terminal = run(
        "daily", "--preset", "classic", lines=script, MASTERMIND_HOME=str(tmp_path / "own")
    )
    assert scores(r"position:(\d) exist:(\d)", terminal.stdout)[-len(script) :] == wanted

    game = (client := Player(site)).post("/games", mode="daily", rules=CLASSIC)
    rows = [client.guess(game, code)["board"]["rows"][-1] for code in script]
    assert [(row["exact"], row["near"]) for row in rows] == wanted

    page, window = visit().open("daily?preset=classic"), open_window()
    window.click("Daily puzzle", "Start")
    for code in script:
        page.guess(code)
        window.guess(code)
    assert scores(spoken, page.page.get_by_role("log").text_content()) == wanted
    assert scores(spoken, " ".join(window.spoken_rows())) == wanted

    slack.start_bot().ask("UANN", "daily classic")
    assert scores(spoken, " ".join(slack.ask("UANN", f"guess {code}") for code in script)) == wanted


def test_a_game_goes_from_the_terminal_to_the_browser_to_the_window(
    run, start_server, visit, open_window, home
):
    run("--seed", "a", lines=["1234"])
    server = start_server("--no-browser", command="web").ready()
    page = visit(server, str(home / "history.sqlite3")).open(re.search(r"http\S+", server.log)[0])
    page.guess("5678")
    window = open_window()
    window.click("Resume")
    window.guess("3271")
    window.sees("Correct!")
    page.sees("Broken in 3 guesses")
    stats = json.loads(run("stats", "--json").stdout)
    assert (stats["played"], stats["recent"]) == (1, [3])
    page.click("Scores")
    expect(page.page.locator(".results li")).to_have_text(["3 guesses"])


def test_an_old_client_a_terminal_and_a_browser_share_a_game(site, tty, visit):
    number = site.http.post("/api/games/", data={"players_count": 3}).json()["id"]
    old, secret = f"/api/games/{number}", secret_of(site.database, number)
    site.http.post(f"{old}/join/", data={"name": "Old"})
    terminal = tty("join", f"{site.url}/#/join/{number}", "--name", "Terry")
    terminal.expect("2 of 3")
    page = visit().join(f"{site.url}/#/join/{number}", "Paige")
    terminal.expect("Your turn")
    terminal.type("aabbccdd", "Waiting for Old and Paige")
    page.guess(secret)
    assert site.http.post(f"{old}/guess/", data={"name": "Old", "code": secret}).json()["solved"]
    terminal.expect("type guess 2")
    terminal.type(secret, "3. Terry (you)")
    expect(page.page.locator(".standings .rank")).to_have_text(["1", "1", "3"])
    assert site.http.get(old).json()["players"] == ["Old", "Terry", "Paige"]


def test_slack_and_a_browser_share_a_game(site, slack, visit):
    ask = slack.start_bot("--server", site.url).ask
    ask("UANN", "create")
    page = visit().join(ask("UANN", "link").splitlines()[-1], "Paige")
    ask("UANN", "guess aabbccdd")
    page.sees("1 guess")
    ask("UANN", f"guess {page.secret}")
    page.guess(page.secret)
    final = slack.next_post()["text"].splitlines()[1:]
    assert final == [
        "1. `Paige`: solved in 1 guess, no hints",
        "2. <@UANN>: solved in 2 guesses, no hints",
    ]
