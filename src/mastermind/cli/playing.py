"""The commands that play a game."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from mastermind.cli.options import Assist, Common, Seed, solver_option, usage
from mastermind.engine.solvers import DEFAULT_SOLVER, RACERS, solver, solver_seats
from mastermind.game.daily import check_begun, today
from mastermind.game.draw import draw_code
from mastermind.game.modes import MAX_DELAY
from mastermind.game.notation import parse_code, parse_name
from mastermind.game.superhirn import check_rules
from mastermind.service.duel import DEFAULT_NAMES, Duel
from mastermind.service.history import History
from mastermind.session.game import LOCAL_PLAYER

if TYPE_CHECKING:
    from mastermind.ui.terminal.games import Games


@contextmanager
def at_terminal(common: Common, assist: bool = False) -> Iterator["Games"]:
    """Leaving a game, by `quit`, Ctrl-C or the end of input, is no failure."""
    from mastermind.ui.terminal.games import Games

    with closing(History()) as history, suppress(EOFError, KeyboardInterrupt):
        yield Games(history, common.plain, assist)


def _pair(given: list[str] | None, defaults: tuple[str, str], flag: str) -> tuple[str, str]:
    given = given or []
    if len(given) > len(defaults):
        raise typer.BadParameter("Give it at most twice.", param_hint=flag)
    first, second = (*given, *defaults[len(given) :])
    return first, second


def play(
    common: Common,
    seed: Seed = None,
    assist: Assist = False,
    evaluator: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="A Superhirn server holds the code.")
    ] = None,
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="For the evaluator.")
    ] = "player",
) -> None:
    """Break a code. This is also what plain `mastermind` does."""
    if evaluator is None:
        with at_terminal(common, assist) as games:
            games.guesser(common.rules, seed)
        return
    if seed is not None:
        raise typer.BadParameter("An evaluator draws its own code, so it takes no --seed.")
    from mastermind.client.http import base_url

    with usage():
        # The default board has no repeats, which the protocol cannot say.
        board = replace(common, preset=common.preset or "classic")
        rules, url, name = check_rules(board.rules), base_url(evaluator), parse_name(name)
    with at_terminal(common, assist) as games:
        games.online(rules, url, name)


def daily(
    common: Common,
    day: Annotated[
        datetime | None,
        typer.Option("--date", formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="A past puzzle."),
    ] = None,
    assist: Assist = False,
) -> None:
    """Play the day's puzzle: the same code for everyone."""
    with usage("--date"):
        chosen = check_begun(day.date() if day else today())
    with at_terminal(common, assist) as games:
        games.daily(common.rules, chosen)


def maker(
    common: Common, name: Annotated[str, solver_option("Who guesses")] = DEFAULT_SOLVER
) -> None:
    """Hold a code, and grade the computer's guesses."""
    with usage("--solver"):
        guesser = solver(name)
    with at_terminal(common) as games:
        games.maker(common.rules, guesser)


def race(
    common: Common,
    names: Annotated[list[str] | None, solver_option("Give it twice, for the two racers")] = None,
    delay: Annotated[
        float, typer.Option(metavar="SECONDS", help=f"Between rounds, 0-{MAX_DELAY}.")
    ] = 1,
    seed: Seed = None,
    secret: Annotated[str | None, typer.Option(metavar="CODE", help="The code to break.")] = None,
) -> None:
    """Watch two solvers on one code, side by side."""
    rules = common.rules
    if not 0 <= delay <= MAX_DELAY:
        raise typer.BadParameter(f"It must be from 0 to {MAX_DELAY}.", param_hint="--delay")
    if secret is not None and seed is not None:
        raise typer.BadParameter("Give --secret or --seed, not both.")
    with usage("--solver"):
        racers = solver_seats(_pair(names, RACERS, "--solver"))
    with usage("--secret"):
        code = draw_code(rules, seed) if secret is None else parse_code(rules, secret, "Code")
    with at_terminal(common) as games:
        games.race(rules, racers, code, delay)


def duel(
    common: Common,
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="Give it twice: you, then your rival."),
    ] = None,
) -> None:
    """Two people at one keyboard take turns to set a hidden code."""
    with usage("--name"):
        series = Duel.begin(LOCAL_PLAYER, common.rules, *_pair(names, DEFAULT_NAMES, "--name"))
    with at_terminal(common) as games:
        games.duel(series)


def resume(common: Common, assist: Assist = False) -> None:
    """Go on with the latest unfinished game."""
    with at_terminal(common, assist) as games:
        games.resume(common.only)


def desktop(common: Common) -> None:
    """Play in a window, on the same history as the terminal."""
    from mastermind.cli.extras import require
    from mastermind.ui.desktop.app import launch

    require("desktop", "PySide6")
    launch(common.only)
