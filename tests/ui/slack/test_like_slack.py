"""What Slack does beyond one workspace's channel: sharing, direct commands, threads and errors."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from mastermind.ui.slack import outbox

RELEASE = Path(__file__).parents[2] / "release" / "1.0"
DIRECT = {"type": "message", "channel_type": "im", "channel": "D1"}


def test_a_shared_channel_has_the_same_games_whichever_workspace_slack_names(slack, ask):
    ask("UANN", "create with <@UBOB>", source="T1")
    assert ask("UBOB", "guess #1 aabbccdd", source="T2", ts="7.1").endswith("(total guess: 1)")
    slack.event("UBOB", "<@UBOT> guess #1 aabbccdd", source="T1", ts="7.1")
    assert ask("UBOB", "guess aabbccdd", team="T2", source="T2").endswith("(total guess: 2)")
    assert slack.command("UBOB", "guess aabbccdd", team="T2")["text"].endswith("(total guess: 3)")


@pytest.fixture
def filed_under_the_other_workspace(home):
    """The files of release 1.0, as it would have left them after a game in a shared channel."""
    home.mkdir(exist_ok=True)
    for name in ("slack.sqlite3", "slack-server.sqlite3"):
        shutil.copyfile(RELEASE / name, home / name)
    with closing(sqlite3.connect(home / "slack.sqlite3")) as file, file:
        for table in ("tokens", "games", "threads"):
            file.execute(f"UPDATE {table} SET team = 'T2'")
        file.execute("UPDATE inbox SET key = replace(key, 'T1', 'T2')")
        file.execute("INSERT INTO tokens VALUES ('own', 'T1', 'UANN', 'of another player')")


@pytest.mark.usefixtures("filed_under_the_other_workspace")
@pytest.mark.parametrize("own_server", [{"expiry_days": 36_500}], indirect=True)
def test_seats_that_release_1_0_filed_under_the_other_workspace_play_on(slack, ask, home):
    slack.event("UANN", "<@UBOT> guess #1 aabbccdd", source="T2", ts="1.5")  # it was played then
    assert ask("UANN", "guess #1 aaaaaaaa", source="T2", ts="7.1").endswith("(total guess: 2)")
    assert "#2 has been created" in ask("UBOB", "create", source="T2", ts="7.2")
    assert "exacts" in ask("UBOB", "guess aaaaaaaa", source="T2", ts="7.3", thread_ts="2.4")
    assert "#1: letters" in ask("UEVE", "games", ts="7.4")
    assert "no such game" in ask("UEVE", "board #1", channel="C2")
    assert ask("UANN", "guess bbbbbbbb", **DIRECT).endswith("(total guess: 3)")
    with closing(sqlite3.connect(home / "slack.sqlite3")) as file:  # Bob is still the same player
        assert file.execute("SELECT team FROM tokens WHERE user = 'UBOB'").fetchall() == [("T2",)]


@pytest.mark.parametrize(
    ("channel", "method"), [("D1", "chat.postMessage"), ("DPAIR", "response_url")]
)
def test_a_command_in_a_direct_conversation_is_answered_there(slack, ask, channel, method):
    for text, answer in (
        ("create with <@UBOB>", "create it in a channel"),
        ("create", "#1 has been created"),
        ("guess aabbccdd", "(total guess: 1)"),
        ("games", "#1: letters"),
    ):
        post = slack.command("UANN", text, channel)
        assert (post["method"], answer in post["text"]) == (method, True), post
        assert post.get("response_type") == ("ephemeral" if channel == "DPAIR" else None)
        assert "Invite me" not in post["text"]


def test_a_reply_whose_url_is_spent_goes_to_the_user(slack, ask):
    slack.responses_left = 0
    post = slack.command("UANN", "create", "DPAIR")
    assert (post["channel"], "Invite me" in post["text"]) == ("UANN", False)


def test_no_slash_command_is_recommended_in_a_thread(ask):
    for text in ("help", "play", "board", "create"):
        assert "/mastermind" not in ask("UANN", text, thread_ts="5.5")
    for text in ("help", "play", "create"):
        assert "/mastermind" in ask("UANN", text)


def test_an_error_that_passes_only_delays_a_reply(slack, ask, monkeypatch):
    monkeypatch.setattr(outbox, "RETRY_SECONDS", 0)
    errors = ("rate_limited", "message_limit_exceeded", "org_login_required", "team_added_to_org")
    slack.failures = [(200, error) for error in (*errors, "internal_error", "<html>Sign in")]
    slack.failures += [(503, "<html>Down"), (403, "<html>Blocked")]
    assert "has been created" in ask("UANN", "create")
    assert (slack.last["channel"], slack.failures) == ("C1", [])
