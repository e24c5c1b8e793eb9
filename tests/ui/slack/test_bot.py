"""The real `mastermind-bot`, between a fake Slack and our real server."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from mastermind import PRESETS, score
from mastermind.game import daily
from tests.players import Player
from tests.support import eventually, secret_of
from tests.workspaces import APP_TOKEN, BOT_TOKEN

DIRECT = {"type": "message", "channel_type": "im", "channel": "D1"}


@pytest.fixture
def secret(home):
    return lambda game=1: secret_of(str(home / "slack-server.sqlite3"), game)


def scored(secret, guess, total):
    return "{} exacts, {} nears (total guess: {})".format(*score(secret, guess), total)


def test_two_players_play_a_whole_game(slack, secret):
    ask = slack.start_bot().ask
    created = ask("UANN", ": CREATE with <@UBOB> and <@UBOB|bob> <@UANN>")
    assert created.startswith(
        "the game #1 has been created, there are 2 players (<@UANN>, <@UBOB>)"
    )
    assert "<@UBOT> guess #1 abcdefgh" in created
    assert ask("UANN", "please, give a hint for the game #1?") == f"'{secret()[0]}' at position 0"
    assert ask("UANN", "guess #1 abcdefgh") == scored(secret(), "abcdefgh", 1)
    for user, text, cause in (
        ("UANN", "guess #1 abc", "must be 8 letters"),
        ("UANN", "guess #1 abcdefgz", "letters a-h only"),
        ("UEVE", "guess #1 abcdefgh", "not in this game"),
        ("UANN", "guess #9 abcdefgh", "no such game"),
    ):
        assert re.match(f"bad guess.*{cause}", ask(user, text))
    assert "winner" in ask("UANN", f"guess {secret()}")
    assert re.match("bad guess.*already solved", ask("UANN", "guess #1 abcdefgh"))
    assert "every seat has finished" in ask("UANN", "review #1")
    assert "#1: letters, 2 playing" in ask("UEVE", "games")
    for turn, code in enumerate(("aaaaaaaa", "bbbbbbbb", secret()), 1):
        assert ask("UBOB", f"guess #1 {code}").startswith(scored(secret(), code, turn))
    assert slack.next_post()["text"].splitlines()[1:] == [
        "1. <@UBOB>: solved in 3 guesses, no hints",
        "2. <@UANN>: solved in 2 guesses, 1 hint",
    ]
    assert "1. <@UBOB>: 1 win, 1 of 1 solved, 3.0" in ask("UEVE", "leaderboard")
    assert "Over 2 guesses" in ask("UANN", "review")
    assert (slack.last["method"], slack.last["user"]) == ("chat.postEphemeral", "UANN")
    assert "help" in ask("UANN", "what now")
    assert "leaderboard" in ask("UANN", "help")


def test_text_is_read_as_slack_sends_it_and_pings_nobody(slack, secret):
    ask = slack.start_bot().ask
    assert "3 players (<@UANN>, <@W123>, <@UBOB>)" in ask(
        "UANN", "create classic 40 rounds with <@W123|wendy> &amp; <@UBOB>"
    )
    ask("UANN", "create easy")
    forms = (
        "guess\xa0#1\xa01111",
        "guess #1 `1111`",
        "*guess* #1 _1111_",
        "guess #1 <tel:1111|1111>",
        "guess <#C123|1> 1111",
        "guess 1 1111",
        "Guess #1: red red red red.",
    )
    code = "1111" if secret() != "1111" else pytest.skip("The code is the guess of this test")
    for turn, form in enumerate(forms, 1):
        assert ask("UANN", form) == scored(secret(), code, turn), form
    assert "which game? Give its number: #1, #2" in ask("UANN", "guess <#C123> 1111")
    assert ask("UBOB", "guess 1 1 1 1") == scored(secret(), code, 1)
    for hostile in (
        "create <!channel>",
        "create &lt;!channel&gt;",
        "daily &lt;!here&gt;",
        "guess " + "x" * 50_000,
    ):
        assert "<!" not in ask("UANN", hostile)
        assert "link_names" not in slack.last


def test_private_guesses_threads_and_lock_step(slack, secret):
    ask = slack.start_bot().ask
    ask("UANN", "create lock-step")
    thread = slack.last["ts"]
    assert "you are in the game #1" in ask("UBOB", "join")
    ask("UANN", "create")
    assert ask("UANN", "guess aabbccdd", thread_ts=thread) == scored(secret(), "aabbccdd", 1)
    assert slack.last["thread_ts"] == thread
    assert re.match("bad guess.*not your turn", ask("UANN", "guess #1 aabbccdd"))
    assert ask("UBOB", "guess eeffgghh", **DIRECT) == scored(secret(), "eeffgghh", 1)
    assert slack.last["channel"] == "D1"
    assert slack.next_post()["text"] == "<@UBOB> in the game #1: 1 guess"
    assert slack.command("UBOB", "guess hhggffee")["method"] == "chat.postEphemeral"
    assert slack.next_post()["text"] == "<@UBOB> in the game #1: 2 guesses"
    assert "eeffgghh" not in ask("UBOB", "board")
    own = slack.next_post()
    assert (own["method"], "eeffgghh" in own["text"]) == ("chat.postEphemeral", True)
    assert slack.command("UBOB", "help", channel="CSHUT")["channel"] == "UBOB"
    assert "idle" in ask("UBOB", "remove <@UANN> #1")
    assert "no such game" in ask("UEVE", "join #1", channel="C2")
    for text in ("guess #1 aabbccdd", "board #1", "link #1", "join #1"):
        assert "no such game" in ask("UANN", text, team="T2")

    number = re.search(r"#\d+", ask("UEVE", "daily classic"))[0]
    assert "broken in 1 guess" in ask(
        "UEVE", f"guess {number} {daily.daily_code(PRESETS['classic'], daily.today())}"
    )
    assert slack.last["method"] == "chat.postEphemeral"


def test_nothing_is_lost_or_doubled_by_retries_limits_reconnects_or_restarts(slack, secret):
    ask = slack.start_bot().ask
    ask("UANN", "create")
    slack.limited = 2
    ts = slack.event("UANN", "<@UBOT> guess aaaaaaaa")
    slack.event("UANN", "<@UBOT> guess aaaaaaaa", ts=ts)
    slack.event("UANN", "<@UBOT> guess bbbbbbbb", ts=ts, edited={"user": "UANN"})
    slack.event("UOTHER", "<@UBOT> help", bot_id="B2")
    slack.event("UANN", "", type="reaction_added")
    assert slack.next_post()["text"].endswith("(total guess: 1)")

    slack.sockets[-1].send('{"type": "disconnect", "reason": "refresh_requested"}')
    eventually(lambda: len(slack.sockets) > 1)
    assert ask("UANN", "guess cccccccc").endswith("(total guess: 2)")

    slack.limited = 1000
    slack.event("UANN", "<@UBOT> guess dddddddd")
    slack.process.kill()
    slack.process.wait()
    slack.limited = 0
    slack.start_bot()
    while not (post := slack.next_post())["text"].endswith("(total guess: 3)"):
        assert post["text"].endswith("(total guess: 2)")  # killed before it was struck off
    slack.event("UANN", "<@UBOT> guess aaaaaaaa", ts=ts)
    assert ask("UANN", "guess eeeeeeee") == scored(secret(), "eeeeeeee", 4)
    slack.process.terminate()
    assert slack.process.wait(30) == 0


def test_what_release_1_0_left_waiting_is_sent_and_answered(slack, home):
    home.mkdir(exist_ok=True)
    path = home / "slack.sqlite3"
    shutil.copyfile(Path(__file__).parents[2] / "release" / "1.0" / path.name, path)
    common = {"team": "T1", "channel": "C1", "user": "UANN", "thread": None}
    reply = {**common, "text": "left waiting", "hidden": False, "game": 1}
    message = {**common, "ts": "9.1", "text": "<@UBOT> help", "direct": False, "command": False}
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("INSERT INTO outbox (reply) VALUES (?)", [json.dumps(reply)])
        file.execute("INSERT INTO inbox VALUES ('T1:C1:9.1', ?)", [json.dumps(message)])
    slack.start_bot()
    assert slack.next_post()["text"] == "left waiting"
    assert slack.next_post()["text"].startswith("<@UANN> mention me")


def test_a_damaged_file_stops_the_bot_and_is_named(slack, home):
    home.mkdir(exist_ok=True)
    (home / "slack.sqlite3").write_bytes(b"not a database " * 100)
    assert slack.start_bot().process.wait(30) == 1
    assert "slack.sqlite3 is damaged" in slack.log


def test_a_named_server_seats_outsiders_and_its_absence_is_told(slack, start_server):
    server = start_server().ready()
    ask = slack.start_bot("--server", server.url).ask
    assert "2 players (`knuth`, <@UANN>)" in ask("UANN", "create classic vs knuth")
    invite = ask("UANN", "link #1").rpartition("/")[2]
    assert slack.last["method"] == "chat.postEphemeral"
    outsider = Player(server, "<!channel>")
    game = outsider.post("/join", invite=invite)
    assert "resigned" in ask("UANN", "resign")
    outsider.move(game, "resignation")
    final = slack.next_post()["text"]
    assert "1. `knuth`: solved" in final
    assert "`&lt;!channel&gt;`: resigned" in final
    server.kill()
    assert "server is down" in ask("UANN", "create")


@pytest.mark.parametrize(
    ("variables", "status", "message"),
    [
        (
            {"MACACOPREGO_MASTERMIND_BOT_TOKEN": "xoxb-wrong", "SLACK_APP_TOKEN": APP_TOKEN},
            1,
            "refused the bot token",
        ),
        (
            {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": "xapp-wrong"},
            1,
            "refused the app token",
        ),
        ({"SLACK_BOT_TOKEN": APP_TOKEN, "SLACK_APP_TOKEN": BOT_TOKEN}, 2, "not the bot token"),
        ({"SLACK_BOT_TOKEN": BOT_TOKEN}, 2, "app token is missing"),
    ],
)
def test_a_wrong_token_is_named_and_not_shown(slack, variables, status, message):
    slack.start_bot("--server", slack.url, COLUMNS="200", **variables)
    assert slack.process.wait(30) == status
    assert message in slack.log
    assert "-wrong" not in slack.log


def test_phrasing_is_free_but_a_hint_is_not_taken_by_accident(slack, secret):
    ask = slack.start_bot().ask
    assert "2 players" in ask("UANN", "please create a game for <@UBOB>")
    forms = ("hey guess #1 {}", "my guess is {}", "guess {} for game #1 please")
    for turn, form in enumerate(forms, 1):
        assert ask("UANN", form.format("aabbccdd")) == scored(secret(), "aabbccdd", turn)
    for chat in ("help hint", "how do hints work?", "thanks for the hint!", "do not resign"):
        assert "at position" not in ask("UANN", chat)
    for request in ("can I have a hint", "my guess was bad, a hint for #1?", "one hint for 1"):
        assert "at position" in ask("UANN", request)
    assert "daily puzzle of" in ask("UEVE", "daily puzzle")
    ask("UBOB", f"guess {secret()}")
    assert "already solved" in ask("UBOB", "guess aabbccdd")
    assert "have had your seat" in ask("UBOB", "join")


def test_a_game_reaches_its_players_and_stays_in_its_channel(slack, start_server):
    server = start_server("--patience", 0).ready()
    ask = slack.start_bot("--server", server.url).ask
    assert "in a channel" in ask("UANN", "create with <@UBOB>", **DIRECT)
    created = slack.command("UEVE", "create", channel="CSHUT")
    assert (created["channel"], "Invite me" in created["text"]) == ("UEVE", True)
    ask("UANN", "create")
    for name in ("Bob Smith", "*x*"):
        Player(server, name).post("/join", invite=ask("UANN", "link").rpartition("/")[2])
    ask("UANN", "hint #2", channel="C2")
    assert slack.last["method"] == "chat.postEphemeral"
    ask("UANN", "resign")
    assert "out of the game" in ask("UANN", "remove bob smith")
    assert "out of the game" in ask("UANN", "remove idle #2")
    assert "is over" in slack.next_post()["text"]
