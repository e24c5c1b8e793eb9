"""The commands that help with a game."""

import json
import sys
from contextlib import closing, suppress
from typing import Annotated

import typer

from mastermind.cli.history import tell_of_damage
from mastermind.cli.options import Common, Json, solver_option, usage
from mastermind.engine.solvers import DEFAULT_SOLVER, solver
from mastermind.game.board import Board
from mastermind.game.errors import MastermindError
from mastermind.game.notation import parse_secret
from mastermind.session import jobs
from mastermind.session.context import Context, think_at_once
from mastermind.session.read_state import board_in, hinted_rows
from mastermind.session.state import state_of
from mastermind.session.typed_boards import board_of_guesses, board_of_rows
from mastermind.store.history import History
from mastermind.ui.terminal.device import Terminal, output
from mastermind.ui.terminal.keyboard import Keyboard, Leaving, is_terminal


def solve(
    common: Common,
    rows: Annotated[
        list[str] | None, typer.Argument(metavar="[GUESS=EXACT,NEAR]...", help="The rows so far.")
    ] = None,
    name: Annotated[str, solver_option("Whose advice")] = DEFAULT_SOLVER,
    as_json: Json = False,
) -> None:
    """Get the next guess for a game that is played elsewhere."""
    typing = is_terminal(sys.stdin)
    with usage():
        name = solver(name).name
        board = board_of_rows(common.rules, rows or ([] if typing else Keyboard(False).lines()))
    if typing and not rows and not as_json:
        from mastermind.ui.terminal.solving import SolveLoop

        with suppress(Leaving, KeyboardInterrupt):
            SolveLoop(Terminal.open(common.plain), board, name).run()
    else:
        _answer(board, name, as_json, common.plain)


def _answer(board: Board, name: str, as_json: bool, plain: bool) -> None:
    from mastermind.ui.terminal.corrections import diagnosis_notes
    from mastermind.ui.terminal.solving import advice_notes

    found = jobs.solution(board, name)
    if as_json:
        print(json.dumps(found))
    else:
        output(plain).say(*advice_notes(found, name) if found["guess"] else diagnosis_notes(found))
    if not found["remaining"]:
        raise typer.Exit(1)


def review(
    common: Common,
    guesses: Annotated[
        list[str] | None, typer.Argument(metavar="[GUESS]...", help="With --secret: the guesses.")
    ] = None,
    secret: Annotated[
        str | None, typer.Option(metavar="CODE", help="The code of a game that you type in.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Rate the last finished game, or the one given, guess by guess."""
    if (secret is None) != (not guesses):
        raise typer.BadParameter("Give --secret CODE and the guesses together, or neither.")
    state, hinted = None, set[int]()
    if secret is not None and guesses:
        with usage():
            secret = parse_secret(common.rules, secret)
            board = board_of_guesses(common.rules, secret, guesses)
    else:
        with closing(History()) as history:
            game = history.latest(common.only, over=True, passed_over=tell_of_damage)
        if game is None:
            raise MastermindError("There is no finished game to review. Play one: mastermind")
        state = state_of(game, Context())
        board, secret, hinted = board_in(state), state["secret"], hinted_rows(state)
    if as_json:
        print(json.dumps(jobs.review(think_at_once, board, secret, len(board.turns), hinted)))
        return
    from mastermind.ui.terminal.review import show_review, show_reviews

    if state:
        show_reviews(output(common.plain), state)
    else:
        show_review(output(common.plain), board, secret)
