"""The commands that play with other people."""

from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from mastermind.cli.options import Common, solver_option, usage
from mastermind.engine.solvers import solver
from mastermind.game.errors import InvalidName
from mastermind.game.notation import parse_name
from mastermind.game.setup import MAX_PLAYERS
from mastermind.server import settings
from mastermind.service.history import History
from mastermind.store.folder import data_folder
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.scene import Note, Tone

if TYPE_CHECKING:
    from mastermind.client.api import Api
    from mastermind.session import api_types

Name = Annotated[str | None, typer.Option("--name", metavar="NAME", help="What rivals call you.")]


def host(
    common: Common,
    name: Name = None,
    seats: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_PLAYERS, metavar="N", help="The default is two, plus solvers."),
    ] = None,
    solvers: Annotated[
        list[str] | None, solver_option("An opponent; give it again for more")
    ] = None,
    lockstep: Annotated[bool, typer.Option("--lockstep", help="One guess each a round.")] = False,
    hints: Annotated[bool, typer.Option("--hints", help="Allow hints.")] = False,
    listed: Annotated[bool, typer.Option("--listed", help="Show it in the lobby.")] = False,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Or else one is started.")
    ] = None,
    address: Annotated[
        str | None, typer.Option("--host", metavar="H", help="0.0.0.0 lets other machines in.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="P", help="Any, by default.")] = 0,
) -> None:
    """Open a room, and get a link for your friends."""
    from dataclasses import asdict

    from mastermind.client.http import base_url
    from mastermind.session import api_types

    if server and (address or port):
        raise typer.BadParameter(
            "--host and --port are for a server of your own, not for --server."
        )
    with usage():
        opponents, url = [solver(each).name for each in solvers or []], server and base_url(server)
    room = {
        "rules": asdict(common.rules),
        "seats": seats or min(2 + len(opponents), MAX_PLAYERS),
        "solvers": opponents,
        "lockstep": lockstep,
        "hints": hints,
        "listed": listed,
    }
    with ExitStack() as stack:
        if not url:
            from mastermind.server import serving

            listener = serving.bind(address or "127.0.0.1", port)
            chosen = settings.Settings(
                settings.default_database(), public_url=serving.outer_url(listener)
            )
            url = stack.enter_context(serving.in_background(chosen, listener))
        _play(
            common,
            url,
            name,
            "Host",
            lambda api: api.post(api_types.Game, "/rooms", room),
            serving=not server,
        )


def join(
    common: Common,
    link: Annotated[str, typer.Argument(metavar="LINK", help="The invitation.")],
    name: Name = None,
) -> None:
    """Take a seat in a friend's room, or go back to yours."""
    from mastermind.client.seats import read_link
    from mastermind.session import api_types

    with usage("LINK"):
        url, invitation = read_link(link)
    _play(common, url, name, "Guest", lambda api: api.post(api_types.Game, "/join", invitation))


def _play(
    common: Common,
    url: str,
    name: str | None,
    unnamed: str,
    sit: Callable[["Api"], "api_types.Game"],
    *,
    serving: bool = False,
) -> None:
    from mastermind.client.api import Api
    from mastermind.client.errors import Refused
    from mastermind.client.seats import sign_in
    from mastermind.ui.terminal.room import Room

    with usage("--name"):
        name = None if name is None else parse_name(name)
    terminal = Terminal.open(common.plain)
    asking = name is None and terminal.interactive
    with (
        closing(Api(url)) as api,
        closing(History()) as history,
        suppress(EOFError, KeyboardInterrupt),
    ):
        while True:
            try:
                chosen = parse_name(terminal.keyboard.ask("Your name: ")) if asking else name
                state = sit(player := sign_in(api, chosen or unnamed, data_folder()))
                break
            except (InvalidName, Refused) as refusal:
                if not asking or getattr(refusal, "code", "name-taken") != "name-taken":
                    raise
                terminal.screen.say(Note(str(refusal), Tone.BAD))
        Room(terminal, player, history, state, serving).run()
