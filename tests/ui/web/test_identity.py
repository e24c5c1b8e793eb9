"""A browser stays its player through another database, a purge of its storage, and a link."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.sites import ROOT

pytestmark = pytest.mark.pages("served")


@pytest.fixture
def serve(start_server, tmp_path):
    """Starts a server on the named database, in place of an earlier one."""

    def serve(name, replacing=None):
        if replacing:
            replacing.stop()
        database = str(tmp_path / f"{name}.sqlite3")
        server = start_server("--database", database, port=replacing.port if replacing else 0)
        server.database = database
        return server.ready()

    return serve


def play(visitor, games=1):
    for _ in range(games):
        visitor.open("modes", "Modes").open("new?preset=easy").sees("10 attempts left")
        visitor.guess("1234")


def has_games(visitor, number):
    visitor.page.goto("about:blank")
    expect(visitor.open("scores").page.locator(".list li")).to_have_count(number)


def notice(visitor):
    return visitor.page.locator("#identity")


def purge(visitor):
    """What Safari does after a week: all goes but the cookies that a server has set."""
    assert visitor.page.evaluate("localStorage.clear(), document.cookie") == ""


@pytest.mark.parametrize("purged", [False, True])
def test_scores_return_with_their_database(visit, serve, purged):
    ann = visit(server := serve("right"))
    ann.tolerated = "401|ERR_"
    play(ann, 2)
    has_games(ann, 2)
    server = serve("wrong", server)
    has_games(ann, 0)
    expect(notice(ann)).to_contain_text("does not know you")
    assert ann.violations() == []
    ann.click("OK")
    expect(notice(ann)).to_be_empty()
    play(ann)
    has_games(ann, 1)
    if purged:
        purge(ann)
    server = serve("right", server)
    has_games(ann, 2)
    expect(notice(ann)).to_have_text("" if purged else re.compile("scores in this one back"))
    serve("wrong", server)
    has_games(ann, 1)


def test_a_database_that_returns_before_the_first_move_gets_no_new_player(visit, serve):
    ann = visit(server := serve("right"))
    ann.tolerated = "401|ERR_"
    play(ann)
    server = serve("wrong", server)
    ann.page.goto("about:blank")
    expect(notice(ann.open())).to_contain_text("does not know you")
    serve("right", server)
    expect(ann.open("scores").page.locator(".list li")).to_have_count(1)
    expect(notice(ann)).to_contain_text("scores in this one back")


def test_a_move_is_never_played_in_another_databases_game(visit, serve):
    ann = visit(server := serve("one"))
    ann.tolerated = "401|ERR_"
    play(ann)
    has_games(ann, 1)
    server = serve("two", server)
    play(ann)  # with no reload, and as game 1 again
    server.stop()
    ann.enter("5678")
    serve("one", server)
    ann.sees("This game is not in the database")
    expect(notice(ann)).to_contain_text("changed its database")
    ann.click("Play")
    expect(ann.button("Hint")).to_be_visible()
    ann.has_rows(1)


def test_two_servers_on_one_host_keep_their_own_cookies(visit, serve):
    servers = serve("one"), serve("two")
    ann = visit(servers[0], own_profile=True)
    for games, server in enumerate(servers, 1):
        ann.url = f"{server.url}/"
        play(ann, games)
        purge(ann)
    for games, server in enumerate(servers, 1):
        ann.url = f"{server.url}/"
        has_games(ann, games)
        expect(notice(ann)).to_be_empty()
    paths = {cookie["path"] for cookie in ann.page.context.cookies()}
    assert paths == {f"/api/v1/browsers/{server.port}" for server in servers}


def test_a_token_that_release_1_0_stored_works_and_gets_a_cookie(visit):
    play(ann := visit())
    token = ann.page.evaluate("localStorage['mastermind.token']")
    purge(ann)
    ann.page.context.clear_cookies()
    ann.page.evaluate("token => localStorage['mastermind.token'] = token", token)
    has_games(ann, 1)
    purge(ann)
    has_games(ann, 1)


def test_the_link_of_mastermind_web_adds_the_browsers_games(visit, start_server, run, home):
    run("--seed", "a", lines=["3271"])
    server = start_server("--no-browser", command="web").ready()
    ann = visit(server, str(home / "history.sqlite3"))
    ann.start().guess(ann.secret)
    play(ann)
    ann.open(re.search(r"http\S+", server.log)[0])
    expect(notice(ann)).to_contain_text("Added 2 games from this browser to your history.")
    ann.has_rows(1)
    ann.guess(ann.secret)
    assert json.loads(run("stats", "--json").stdout)["recent"] == [2, 1, 1]
    purge(ann)
    has_games(ann, 3)


def test_what_safari_wants_prefixed_has_its_prefix():
    css = "".join(file.read_text() for file in (ROOT / "src/mastermind/ui/web/css").iterdir())
    for name in ("user-select", "backdrop-filter", "text-size-adjust", "box-decoration-break"):
        assert css.count(f" {name}:") == css.count(f" -webkit-{name}:"), name
