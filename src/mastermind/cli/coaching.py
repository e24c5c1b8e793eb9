"""The commands that help with a game."""

import json
import sys
from contextlib import closing, suppress
from typing import Annotated

import typer

from mastermind.cli.options import Common, Json, solver_option, usage
from mastermind.engine.solvers import DEFAULT_SOLVER, solver
from mastermind.game.board import Board
from mastermind.game.errors import MastermindError
from mastermind.game.notation import parse_code
from mastermind.service.history import History
from mastermind.service.solving import board_of_guesses, board_of_rows
from mastermind.ui.terminal.device import Terminal, output
from mastermind.ui.terminal.keyboard import Keyboard, is_terminal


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
        from mastermind.ui.terminal.solving import Helper

        with suppress(EOFError, KeyboardInterrupt):
            Helper(Terminal.open(common.plain), board, name).run()
    else:
        _answer(board, name, as_json, common.plain)


def _answer(board: Board, name: str, as_json: bool, plain: bool) -> None:
    from mastermind.coach.advice import advise
    from mastermind.coach.assist import codes_left
    from mastermind.coach.contradictions import diagnose
    from mastermind.service.reports import solution
    from mastermind.ui.terminal.corrections import diagnosis_notes
    from mastermind.ui.terminal.solving import advice_notes

    if as_json:
        print(json.dumps(solution(board, name)))
    elif codes_left(board):
        output(plain).say(*advice_notes(advise(board, name), name))
    else:
        output(plain).say(*diagnosis_notes(diagnose(board)))
    if not codes_left(board):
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
    boards: list[tuple[Board, str | None]]
    if secret is not None and guesses:
        with usage():
            secret = parse_code(common.rules, secret, "Code")
            boards = [(board_of_guesses(common.rules, secret, guesses), None)]
    else:
        with closing(History()) as history:
            game = history.latest(common.only, over=True)
        if game is None:
            raise MastermindError("There is no finished game to review. Play one: mastermind")
        secret = game.match.setup.secret
        boards = [(view.board, view.name) for view in game.views_of(game.owner)]
    if as_json:
        from mastermind.coach.review import review as rate
        from mastermind.service import reports

        print(json.dumps(reports.review(list(rate(boards[0][0], secret)))))
        return
    from mastermind.ui.terminal.review import show_review

    for board, name in boards:
        show_review(output(common.plain), board, secret, name)
