"""The `mastermind-bot` command: starting, failing to start, and being killed."""

import shutil
import signal
import ssl
import subprocess
import sys
from contextlib import closing

import pytest

from mastermind import score
from mastermind.cli.bot import main
from mastermind.server.stopping import SIGNALS
from mastermind.ui.slack import connection
from tests.proxies import socks_proxy
from tests.support import eventually, need
from tests.workspaces import APP_TOKEN, BOT_TOKEN, Workspace


@pytest.fixture
def fail_to_start(slack, monkeypatch, capsys, caplog):
    """Runs the command in this process, and returns its exit status and all that it said."""
    handlers = {number: signal.getsignal(number) for number in SIGNALS}
    flags = ["--slack-api-url", slack.url, "--server", slack.url]
    monkeypatch.setattr(sys, "argv", ["mastermind-bot", *flags])
    monkeypatch.setattr("mastermind.engine.compiling.listeners", [])

    def fail_to_start(**variables):
        for name in ("MACACOPREGO_MASTERMIND_BOT_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"):
            monkeypatch.setenv(name, variables.get(name, ""))
        with pytest.raises(SystemExit) as stopped:
            main()
        code, said = stopped.value.code, "".join(capsys.readouterr()) + caplog.text
        return (1, said + code) if isinstance(code, str) else (code, said)

    yield fail_to_start
    for number, handler in handlers.items():
        signal.signal(number, handler)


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
    assert ask("UANN", "guess eeeeeeee") == "{} exacts, {} nears (total guess: 4)".format(
        *score(secret(), "eeeeeeee")
    )
    slack.process.terminate()
    assert slack.process.wait(30) == 0


def test_a_damaged_file_stops_the_bot_and_is_named(fail_to_start, home):
    home.mkdir(exist_ok=True)
    (home / "slack.sqlite3").write_bytes(b"not a database " * 100)
    status, said = fail_to_start(SLACK_BOT_TOKEN=BOT_TOKEN, SLACK_APP_TOKEN=APP_TOKEN)
    assert status == 1
    assert "slack.sqlite3 is damaged" in said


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
def test_a_wrong_token_is_named_and_not_shown(fail_to_start, variables, status, message):
    ended, said = fail_to_start(**variables)
    assert ended == status
    assert message in " ".join(said.replace("│", " ").split())
    assert not any(token in said for token in variables.values())


TOKENS = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}


# slack_sdk leaves the socket of a refused handshake to the garbage collector.
@pytest.mark.filterwarnings("ignore:unclosed <socket:ResourceWarning")
@pytest.mark.parametrize("state", ["refused", "silent"])
def test_it_is_not_connected_until_slack_says_hello(slack, fail_to_start, monkeypatch, state):
    monkeypatch.setattr(connection, "TIMEOUT_SECONDS", 2)
    slack.socket_state = state
    status, said = fail_to_start(**TOKENS)
    assert (status, "WebSocket did not open" in said, "Connected" in said) == (1, True, False)


def test_the_certificates_of_certifi_are_trusted(fail_to_start, monkeypatch, tmp_path):
    """Only a client that has passed TLS can be told that its token is wrong."""
    need(shutil.which("openssl"), "openssl")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=fake -addext"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), "subjectAltName=IP:127.0.0.1", *files], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    wrong = TOKENS | {"SLACK_BOT_TOKEN": "xoxb-wrong"}
    with closing(Workspace(tls)) as slack:
        sys.argv += ["--slack-api-url", slack.url]
        assert "CERTIFICATE_VERIFY_FAILED" in fail_to_start(**wrong)[1]
        monkeypatch.setattr(connection.certifi, "where", lambda: str(certificate))
        assert "refused the bot token" in fail_to_start(**wrong)[1]


def test_a_socks_proxy_serves_for_the_game_server(slack, site):
    with socks_proxy(site.port) as proxy:
        slack.start_bot("--server", proxy.server, ALL_PROXY=proxy.url)
        assert "has been created" in slack.ask("UANN", "create")
        assert proxy.asked


def test_a_socks_proxy_for_slack_is_explained(fail_to_start, monkeypatch):
    with socks_proxy(None) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.url)
        status, said = fail_to_start(**TOKENS)
    assert (status, "Set HTTPS_PROXY" in said, proxy.asked) == (1, True, [])
