"""What each move does to its own seat."""

from dataclasses import replace
from typing import assert_never

from mastermind.game.board import Board, Turn
from mastermind.game.drafts import appended
from mastermind.game.errors import HintsOff, IllegalMove, StaleMove, WrongGrade
from mastermind.game.moves import Grade, Guess, Hint, Regrade, Remove, Resign, SeatMove, Step
from mastermind.game.progress import Outcome, Peg, Progress
from mastermind.game.scoring import score
from mastermind.game.setup import Setup


def advance(setup: Setup, before: Progress, move: SeatMove) -> Progress:
    match move:
        case Guess():
            return _guessed(setup, before, move)
        case Grade():
            return _graded(setup, before, move)
        case Regrade():
            return _regraded(setup, before, move)
        case Hint():
            return _hinted(setup, before, move)
        case Resign():
            return replace(before, pending=None, stopped=Outcome.RESIGNED)
        case Remove():
            return replace(before, pending=None, stopped=Outcome.REMOVED)
        case _:
            assert_never(move)


def _guessed(setup: Setup, before: Progress, move: Guess) -> Progress:
    if before.pending is not None:
        raise StaleMove("The last guess has not been graded yet.")
    code = setup.rules.check(move.code)
    if setup.by_hand or setup.secret is None:
        return replace(before, pending=code)
    board = Board(setup.rules, appended(before.board.turns, Turn(code, score(setup.secret, code))))
    return Progress(board, None, before.stopped, before.hints, before.revealed)


def _graded(setup: Setup, before: Progress, move: Grade) -> Progress:
    if before.pending is None:
        raise IllegalMove("No guess is waiting for a grade.")
    board, secret = before.board.add(before.pending, move.score), setup.secret
    if secret is not None and score(secret, before.pending) != board.turns[-1].score:
        raise WrongGrade(f"Your code does not score {move.score} against {before.pending}.")
    return replace(before, board=board, pending=None)


def _regraded(setup: Setup, before: Progress, move: Regrade) -> Progress:
    if setup.secret is not None or not setup.by_hand:
        raise IllegalMove("The scores were checked against the code, so they stand.")
    if move.row not in before.board.rows:
        raise IllegalMove(f"There is no row {move.row}.")
    board = before.board.regrade(move.row, move.score)
    if move.score.exact == setup.rules.pegs:  # the game was won in that row
        return replace(before, board=board.upto(move.row), pending=None)
    return replace(before, board=board)


def _hinted(setup: Setup, before: Progress, move: Hint) -> Progress:
    """Count a hint. Its last step reveals the leftmost peg that the latest guess has wrong."""
    if not setup.hints:
        raise HintsOff
    if move.step not in list(Step):
        raise IllegalMove(f"A hint has steps 1 to {max(Step)}.")
    if before.was_told(move.step):
        raise StaleMove("That hint has been given already.")
    after, secret = replace(before, hints=appended(before.hints, move)), setup.secret
    if move.step < Step.PEG:
        return after
    if secret is None:
        raise IllegalMove("The code is not held here, so no peg can be revealed.")
    latest = before.board.turns[-1].guess if before.guesses else ""
    position = next(at for at, symbol in enumerate(secret) if symbol != latest[at : at + 1])
    return replace(after, revealed=appended(before.revealed, Peg(position, secret[position])))
