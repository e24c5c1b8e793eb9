"""The `mastermind-bot` command."""

import getpass
import logging
import re
import sys
import time
from contextlib import ExitStack, closing
from typing import Annotated

import typer

from mastermind.cli.extras import require
from mastermind.cli.options import usage
from mastermind.cli.running import naming_early_ends, new_app, run
from mastermind.server.settings import Settings
from mastermind.server.stopping import until_stopped
from mastermind.store.folder import data_folder
from mastermind.ui.terminal.keyboard import is_terminal, printable

SLACK_API = "https://slack.com/api"
OWN_SERVER = "own"  # what its games are filed under, since its port changes

app = new_app()


@app.command()
def bot(
    token: Annotated[
        str | None,
        typer.Option(
            envvar=["MACACOPREGO_MASTERMIND_BOT_TOKEN", "SLACK_BOT_TOKEN"],
            metavar="T",
            help="The bot token, xoxb-...",
        ),
    ] = None,
    app_token: Annotated[
        str | None,
        typer.Option(envvar="SLACK_APP_TOKEN", metavar="T", help="The app token, xapp-..."),
    ] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Or else it runs its own.")
    ] = None,
    slack_api_url: Annotated[str, typer.Option(metavar="URL", help="For a test.")] = SLACK_API,
) -> None:
    """Run Mastermind games in Slack."""
    require("slack", "slack_bolt")
    from mastermind.client.api import Api
    from mastermind.client.http import base_url
    from mastermind.store.bot.queries import BotStore
    from mastermind.ui.slack.connection import connected

    with usage():
        url, slack_url = server and base_url(server), base_url(slack_api_url)
    tokens = (
        _token(token, "bot token", "xoxb-", "--token"),
        _token(app_token, "app token", "xapp-", "--app-token"),
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with naming_early_ends(), until_stopped(), ExitStack() as stack:
        store = stack.enter_context(
            closing(BotStore(data_folder() / "slack.sqlite3", url or OWN_SERVER))
        )
        if not url:
            from mastermind.server import serving

            own = Settings(str(data_folder() / "slack-server.sqlite3"), rate_limit=0)
            url = stack.enter_context(serving.in_background(own, serving.bind("127.0.0.1", 0)))
        api = stack.enter_context(closing(Api(url)))
        team = stack.enter_context(connected(*tokens, slack_url, api, store))
        print(
            printable(f"Connected to {team}. Games are on {url} (Ctrl-C stops)"),
            file=sys.stderr,
            flush=True,
        )
        while True:
            time.sleep(3600)


def _token(given: str | None, which: str, prefix: str, flag: str) -> str:
    """No message repeats what was given."""
    if not given and is_terminal(sys.stdin):
        given = getpass.getpass(f"The {which} ({prefix}...): ")
    if not given:
        raise typer.BadParameter(f"The {which} is missing. See docs/slack.md.", param_hint=flag)
    token = given.strip().strip("\"'")
    other = "xoxb-" if prefix == "xapp-" else "xapp-"
    if token.startswith(other) or not re.fullmatch(r"[!-~]+", token):
        raise typer.BadParameter(
            f"That is not the {which}, which begins with {prefix}.", param_hint=flag
        )
    return token


def main() -> None:
    run(app, "mastermind-bot")
