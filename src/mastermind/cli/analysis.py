"""The command that values a position, and guesses in it."""

import json
import sys
from contextlib import suppress
from typing import Annotated

import typer

from mastermind.cli.options import Common, Json, usage
from mastermind.cli.typed_rows import given_board
from mastermind.game.notation import parse_code
from mastermind.game.strict import check_guess
from mastermind.session import analysis
from mastermind.session.context import think_at_once
from mastermind.session.spelling import spelled
from mastermind.ui.terminal.device import Terminal, bar_block, output
from mastermind.ui.terminal.keyboard import Leaving, is_terminal


def analyze(
    common: Common,
    rows: Annotated[
        list[str] | None, typer.Argument(metavar="[GUESS=EXACT,NEAR]...", help="The rows so far.")
    ] = None,
    guesses: Annotated[
        list[str] | None,
        typer.Option("--guess", metavar="CODE", help="A guess to value. Repeat it for more."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            help=f"How many of the best guesses to list. The default is {analysis.DEFAULT_TOP}.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """See what a position is worth, and what each guess in it costs."""
    from mastermind.ui.terminal.analysis import AnalysisLoop, analysis_notes

    typing, block = is_terminal(sys.stdin), bar_block(common.plain)
    board, _ = given_board(common, rows, as_json)
    with usage("--guess"):
        asked = [check_guess(board, parse_code(board.rules, text)) for text in guesses or ()]
    if typing and not (rows or asked or as_json) and top is None:
        with suppress(Leaving, KeyboardInterrupt):
            AnalysisLoop(Terminal.open(common.plain), board, block).run()
        return
    top = analysis.DEFAULT_TOP if top is None else top
    found = analysis.analyze(think_at_once, board, guesses or (), top)
    if as_json:
        print(json.dumps(spelled(found, board.rules)))
    else:
        output(common.plain).say(*analysis_notes(board.rules, found, asked, block))
    if not found["remaining"]:
        raise typer.Exit(1)
