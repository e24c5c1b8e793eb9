"""The rows that a command is given: as its arguments, or else from a pipe."""

import sys
from collections.abc import Sequence

from mastermind.cli.options import Common, usage
from mastermind.game.board import Board
from mastermind.game.errors import AmbiguousScore
from mastermind.game.notation.transcript import read_transcript
from mastermind.ui.terminal.device import Terminal
from mastermind.ui.terminal.keyboard import Keyboard, Leaving, is_terminal


def given_board(
    common: Common, rows: Sequence[str] | None, as_json: bool
) -> tuple[Board, list[str]]:
    """The board of the rows, and the piped lines that were skipped as a title or a header.

    If the rows leave open what B means, a player at a terminal is asked.
    """
    rules, typing = common.rules, is_terminal(sys.stdin)
    with usage():
        lines = rows or ([] if typing else Keyboard(False).lines())
        transcript = read_transcript(rules, lines, titled=not rows)
        try:
            turns = transcript.turns()
        except AmbiguousScore as refusal:
            if as_json or not (typing and is_terminal(sys.stdout)):
                raise
            from mastermind.ui.terminal.scores import ask_about_b

            try:
                turns = transcript.turns(ask_about_b(Terminal.open(common.plain)))
            except Leaving:
                raise refusal from None
    return Board(rules, turns), transcript.skipped
