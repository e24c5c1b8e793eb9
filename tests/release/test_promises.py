"""What each release promised. The files in a release's folder are never changed."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from mastermind.server.v1 import problems
from mastermind.session.errors import code_of, kinds_of
from mastermind.store.bot.queries import BotStore
from tests.players import Player
from tests.release import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/export.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def frozen(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def restore(release, name, home):
    home.mkdir(exist_ok=True)
    return Path(shutil.copy(release / name, home))


def test_the_library_and_the_commands_keep_their_names(release):
    assert surface.losses(frozen(release, "library"), surface.library()) == []
    assert surface.losses(frozen(release, "commands"), surface.commands()) == []


def test_the_api_keeps_its_routes_and_fields_and_requires_nothing_new(release, site):
    old, new = frozen(release, "openapi"), site.http.get("/openapi.json").json()
    assert surface.losses(old, new) == []
    requests = re.findall(r'"requestBody".*?schemas/(\w+)', json.dumps(old["paths"]))
    assert "NewGuess" in requests
    for name in set(requests) - {"Problem"}:
        before, now = (each["components"]["schemas"][name].get("required") for each in (old, new))
        assert before == now, name


def test_the_error_codes_stay(release):
    assert problems.KeyReused in kinds_of()
    codes = set(map(code_of, kinds_of()))
    assert set(frozen(release, "codes")) <= codes


def test_a_history_opens_whole_and_goes_on(release, run, home):
    restore(release, "history.sqlite3", home)
    assert surface.losses(frozen(release, "stats"), json.loads(run("stats", "--json").stdout)) == []
    games = json.loads(run("export", "-").stdout)["games"]
    for game in games:
        times = [move.pop("at") for move in game["moves"]]
        assert game["started"] <= times[0] <= times[-1] == game["ended"]
    assert games == frozen(release, "export")["games"]
    assert "Correct! The key was 3271" in run("resume", lines=["3271"]).stdout


def test_an_export_is_imported_whole(release, run):
    run("import", release / "export.json")
    assert surface.losses(frozen(release, "stats"), json.loads(run("stats", "--json").stdout)) == []


def test_a_servers_rooms_and_the_bots_tokens_go_on(release, start_server, home):
    restore(release, "slack-server.sqlite3", home)
    with closing(BotStore(restore(release, "slack.sqlite3", home), "own")) as store:
        (token,), (entry,) = store.tokens("T1", "UANN"), store.unfinished_games("T1", "UANN")
    database = home / "slack-server.sqlite3"
    ann = Player(start_server("--database", database, "--expiry-days", 36_500).ready())
    ann.token = token
    game = ann.guess({"id": entry.number}, "bbbbbbbb")
    assert [row["guess"] for row in game["board"]["rows"]] == ["aabbccdd", "bbbbbbbb"]


def test_a_loss_would_be_noticed(release):
    old = frozen(release, "commands")
    assert surface.losses(old, old | {"race": {}})[0].startswith("/race/--")
