"""The slow work that a session hands to `think`. Each job returns plain data.

Each is bounded by a budget of work, since a server cannot stop one. Work that grows with the rows
is split into several jobs, by the functions here that take `think`.

They import the coach as they run, so that NumPy loads only where and when it is needed.
"""

from collections.abc import Container, Iterator
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, cast

from mastermind.engine.solvers import DEFAULT_SOLVER, NamedSolver
from mastermind.game.board import Board, Solver
from mastermind.game.errors import NoCodeFits
from mastermind.game.moves import Step
from mastermind.game.scoring import score
from mastermind.session import api_types
from mastermind.session.context import Think
from mastermind.session.typed_boards import MAX_ROWS

if TYPE_CHECKING:
    from mastermind.coach.ratings import Rated


def solver_guess(solver: Solver, board: Board) -> tuple[str, bool]:
    """The solver's next guess, and whether it had to choose from a sample."""
    return solver(board), isinstance(solver, NamedSolver) and solver.samples(board)


def hint(board: Board, step: int, earlier: tuple[str, ...] = ()) -> tuple[api_types.Told, bool]:
    """A deduction or the engine's guess, which need no secret; and whether it tells anything.

    `earlier` has the sentences of the hints that the player has had.
    """
    from mastermind.coach.advice import advise_without_compiling
    from mastermind.coach.deductions import deduce

    if step == Step.DEDUCTION:
        deduction = deduce(board)
        sentence, rows, guess = deduction.sentence, list(deduction.rows), None
        is_new = deduction.is_new and not any(f" {deduction.claim}." in each for each in earlier)
    else:
        advice = advise_without_compiling(board)
        sentence, rows, guess = advice.hint_sentence, [], advice.guess
        is_new = sentence not in earlier
    return {"step": step, "sentence": sentence, "rows": rows, "guess": guess, "peg": None}, is_new


def uncertain(board: Board) -> list[int]:
    """The positions whose symbol is not certain yet."""
    from mastermind.coach.deductions import uncertain_positions

    return uncertain_positions(board)


def assist(think: Think, board: Board, guess: str | None) -> api_types.Assist:
    """The codes left after each row, and the symbols. An ordinary board takes one job."""
    known = think(_assist_after, board, guess, 0)
    left = known["left"]
    while len(left) < len(board.turns):
        known = think(_assist_after, board, guess, len(left))
        left = left + known["left"]
    return {**known, "left": left}


def _assist_after(board: Board, guess: str | None, done: int) -> api_types.Assist:
    """The counts of some rows after the first `done`. The rest comes with the last row's."""
    from mastermind.coach import assist

    left = assist.counts_after(board, done)
    if done + len(left) < len(board.turns):
        return {"left": left, "symbols": [], "warning": None}
    warning = assist.warning(board, guess) if guess else None
    return {"left": left, "symbols": assist.symbols_left(board), "warning": warning}


def solution(board: Board, solver: str = DEFAULT_SOLVER) -> api_types.Solution:
    """The next guess; or, if no code fits, the rows that may be wrong."""
    from mastermind.coach.advice import advise
    from mastermind.coach.contradictions import diagnose

    try:
        advice = advise(board, solver)
    except NoCodeFits:
        found = diagnose(board)
        return {
            **_NO_SOLUTION,
            "sentence": found.sentence,
            "suspects": list(found.suspects),
            "together": list(found.together),
            "proved": found.proved,
            "corrections": [
                [{"row": row, "exact": exact, "near": near} for row, (exact, near) in each.changes]
                for each in found.corrections
            ],
            "offers": [each.sentence(board.rules) for each in found.corrections],
        }
    return {
        **_NO_SOLUTION,
        "remaining": advice.remaining,
        "guess": advice.guess,
        "possible": advice.possible,
        "sentence": advice.sentence,
        "worst": advice.worst,
        "codes": list(advice.codes),
        "sampled": advice.sampled,
    }


_NO_SOLUTION = api_types.Solution(
    remaining=0,
    guess=None,
    possible=False,
    sentence="",
    worst=0,
    codes=[],
    sampled=False,
    suspects=[],
    together=[],
    proved=True,
    corrections=[],
    offers=[],
)


def review(
    think: Think, board: Board, secret: str | None, rows: int, hinted: Container[int] = ()
) -> api_types.Review:
    """The first `rows` guesses rated. The engine's own game comes with the last of them.

    `hinted` has the numbers of the rows whose guess a hint gave.
    """
    from mastermind.coach.ratings import costliest, describe_engine_game, summary

    rated = list(islice(ratings(think, board, secret, hinted), rows))
    worst, is_whole = costliest(rated), rows >= min(len(board.turns), MAX_ROWS)
    game = engine_game(think, board, secret) if is_whole else None
    turns = game.turns if game else ()
    return {
        "turns": [rating_as_data(row) for row in rated],
        "summary": summary(rated),
        "costliest": worst.turn if worst else None,
        "engine_rows": [{"guess": g, "exact": exact, "near": near} for g, (exact, near) in turns],
        "engine_sentence": describe_engine_game(game) if game else None,
    }


def ratings(
    think: Think, board: Board, secret: str | None, hinted: Container[int] = ()
) -> Iterator["Rated"]:
    """Rate row after row, each in a job of its own, up to one that contradicts the earlier ones."""
    from mastermind.coach.ratings import as_played, known_secret

    board, secret = as_played(board), known_secret(board, secret)
    for row in board.rows:
        if (rating := think(_rate_last_row, board.upto(row), secret, row in hinted)) is None:
            return
        yield rating


def engine_game(think: Think, played: Board, secret: str | None) -> Board | None:
    """The engine's own game against the secret of a board, if that is known. Each move is a job."""
    from mastermind.coach.ratings import as_played, known_secret

    if (secret := known_secret(played, secret)) is None:
        return None
    board = Board(as_played(played).rules)
    while not board.solved and len(board.turns) != board.rules.attempts:
        guess, _ = think(solver_guess, NamedSolver(DEFAULT_SOLVER), board)
        board = board.add(guess, score(secret, guess))
    return board


def _rate_last_row(board: Board, secret: str | None, hinted: bool) -> "Rated | None":
    from mastermind.coach.review import rate

    return rate(board.upto(len(board.turns) - 1), board.turns[-1], secret, hinted)


def rating_as_data(row: "Rated") -> api_types.Rated:
    """A rated row as the API gives it."""
    data = {name: list(v) if isinstance(v, tuple) else v for name, v in asdict(row).items()}
    data.update(marks=list(map(str, row.marks)), verdict=str(row.verdict), sentence=row.sentence)
    del data["rules"]
    return cast(api_types.Rated, data)
