"""A user's own code plays as a strategy here, and each of its faults is told with the position.

It is only ever called on the caller's thread, so it need not be thread-safe, and Ctrl-C stops it.
"""

import reprlib
import traceback
from collections.abc import Callable
from typing import TypeVar

from mastermind.engine.jobs import Job
from mastermind.engine.plan import Plan
from mastermind.engine.position import Position
from mastermind.engine.space import Members, Space
from mastermind.engine.strategies import Choice, Strategy
from mastermind.engine.tree import Path, Root, Tree, board_after, build_subtree
from mastermind.game.board import Board, Solver
from mastermind.game.errors import InvalidCode, MastermindError
from mastermind.game.notation import parse_code
from mastermind.game.rules import Rules
from mastermind.game.strategy_file import MAX_DEPTH, position_name

T = TypeVar("T")

_UNDECORATED = "A solver is given a Board; a heuristic needs part_cost or guess_cost."


class SolverFailed(MastermindError):
    """A user's solver or heuristic raised an error, gave a wrong answer, or would never finish."""


def name_of(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)


def fault(name: str, board: Board, what: str) -> SolverFailed:
    return SolverFailed(f"{name} failed {position_name(board.turns)}: {what}")


def stuck(name: str, board: Board, guess: str) -> SolverFailed:
    what = f"its cheapest guess, {guess}, does not split the codes left, so it would loop for ever."
    return fault(name, board, what)


def describe_error(error: BaseException) -> str:
    """Name an error that was caught around a call of a user's code, with its line in that file."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    theirs = [frame for frame in frames if frame.filename == frames[0].filename]
    place = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}{place}{f': {error}' if str(error) else '.'}"


def call(name: str, board: Board, function: Callable[[T], object], argument: T) -> object:
    """Call a user's function, which is choosing a guess for this board."""
    try:
        return function(argument)
    except (Exception, SystemExit) as error:
        raise fault(name, board, f"it raised {describe_error(error)}") from error
    except KeyboardInterrupt as stop:
        stop.add_note(f"{name} was choosing a guess {position_name(board.turns)}.")
        raise


def ask_for_tree(
    space: Space, plan: Plan, job: Job, ask: Callable[[Board, Members], int], asks_from: int
) -> Tree:
    """Build a tree on this thread, by asking once about each set of `asks_from` codes or more."""
    root = Root.of(space, plan)

    def choose(members: Members, path: Path) -> int:
        if root.opening is not None and path == root.path:
            return root.opening
        if len(members) < asks_from:
            guess = int(members[0])
        else:
            guess = ask(board_after(space, path), members)
        job.advance(guess in members)
        job.report()
        return guess

    job.restart(len(root.members))
    return Tree(plan.board, build_subtree(space, root.members, choose, root.path, asks_from=1))


class OwnSolver(Strategy):
    """Plays any `Solver` function. It decides every guess, also with one or two codes left."""

    def __init__(self, solver: Solver, name: str) -> None:
        super().__init__(name)
        self._solver = solver

    def choose(self, position: Position) -> Choice:
        return Choice(self._guess(position.board))

    def tree(self, plan: Plan, job: Job) -> Tree:
        space = Position(plan.board).space
        return ask_for_tree(space, plan, job, lambda board, _: space.number(self._guess(board)), 1)

    def check_kernels(self) -> None:
        """NumPy alone builds this tree."""

    def warm_up_moves(self, rules: Rules) -> None:
        """There is nothing to compile."""

    def _guess(self, board: Board) -> str:
        if len(board.turns) >= MAX_DEPTH:
            raise fault(self.name, board, f"{MAX_DEPTH} guesses have not broken the code.")
        try:
            answer = call(self.name, board, self._solver, board)
        except SolverFailed as error:
            if isinstance(error.__cause__, TypeError | AttributeError) and "'Board'" in str(error):
                raise SolverFailed(f"{error}. {_UNDECORATED}") from error.__cause__
            raise
        if not isinstance(answer, str):
            wanted = f"a string such as {board.rules.example!r}"
            raise fault(self.name, board, f"it returned {reprlib.repr(answer)}, not {wanted}.")
        try:
            guess = parse_code(board.rules.unnamed, answer)
        except InvalidCode as error:
            raise fault(self.name, board, f"it played {reprlib.repr(answer)}. {error}") from error
        if board.rules.strict and not board.fits(guess):
            raise fault(self.name, board, f"{guess} cannot be the code, and the board is strict.")
        # One repeat may be a fixed list of guesses that meets a given row or opening.
        if sum(turn.guess == guess for turn in board.turns) >= 2:
            raise fault(self.name, board, f"it is in a loop, and plays {guess} a third time.")
        return guess
