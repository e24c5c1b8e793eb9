"""The immutable match. `play` is the only way that a game changes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import assert_never

from mastermind.game.board import Board
from mastermind.game.errors import IllegalMove, StaleMove, WrongGrade
from mastermind.game.moves import Grade, Guess, Hint, Move, Regrade, Resign, Step
from mastermind.game.notation import parse_code
from mastermind.game.progress import Outcome, Peg, Progress
from mastermind.game.scoring import score
from mastermind.game.setup import Setup
from mastermind.game.views import Due, View


@dataclass(frozen=True, slots=True)
class Match:
    """A setup, the moves so far, and where they have brought each seat."""

    setup: Setup
    moves: tuple[Move, ...]
    progress: tuple[Progress, ...]

    @classmethod
    def start(cls, setup: Setup, moves: Iterable[Move] = ()) -> "Match":
        """A new match, or a stored one replayed and so checked."""
        fresh = cls(setup, (), (Progress(Board(setup.rules)),) * len(setup.seats))
        return reduce(cls.play, moves, fresh)

    @property
    def over(self) -> bool:
        return all(progress.outcome for progress in self.progress)

    def play(self, move: Move) -> "Match":
        """The match after `move`. A refused move raises, and costs nothing."""
        before = self._progress_of(move.seat)
        if before.outcome is not None:
            raise IllegalMove(_ENDED[before.outcome])
        if move.turn != before.turn:
            raise StaleMove(f"That move is for turn {move.turn}, but this is turn {before.turn}.")
        after = self._apply(move, before)
        progress = (*self.progress[: move.seat], after, *self.progress[move.seat + 1 :])
        return Match(self.setup, (*self.moves, move), progress)

    def guess(self, text: str, seat: int = 0) -> "Match":
        """Play a guess, as a person would type it, in the seat's current turn."""
        code = parse_code(self.setup.rules, text)
        return self.play(Guess(seat, self._progress_of(seat).turn, code))

    def view(self, seat: int = 0) -> View:
        """What this seat may see, and which input is due."""
        progress = self._progress_of(seat)
        return View(
            seat=seat,
            name=self.setup.seats[seat].name,
            board=progress.board,
            turn=progress.turn,
            attempts_left=progress.attempts_left,
            pending=progress.pending,
            due=self._due(seat),
            outcome=progress.outcome,
            secret=self.setup.codemaker.secret if self.over else None,
            hints=len(progress.hints),
            revealed=progress.revealed,
        )

    def computer_move(self) -> Move | None:
        """The next solver's move, if one is due. May be slow; changes nothing."""
        for index, (seat, progress) in enumerate(zip(self.setup.seats, self.progress, strict=True)):
            if seat.solver is not None and self._due(index) is Due.COMPUTER:
                return Guess(index, progress.turn, seat.solver(progress.board))
        return None

    def _progress_of(self, seat: int) -> Progress:
        if not 0 <= seat < len(self.progress):
            raise IllegalMove(f"This game has no seat {seat}.")
        return self.progress[seat]

    def _due(self, seat: int) -> Due:
        progress = self.progress[seat]
        if progress.outcome is not None:
            return Due.NOTHING if self.over else Due.RIVALS
        if progress.pending is not None:
            return Due.GRADE
        if self._is_ahead(progress):
            return Due.RIVALS
        return Due.GUESS if self.setup.seats[seat].solver is None else Due.COMPUTER

    def _is_ahead(self, progress: Progress) -> bool:
        return self.setup.lockstep and any(
            rival.outcome is None and rival.turn < progress.turn for rival in self.progress
        )

    def _apply(self, move: Move, before: Progress) -> Progress:
        match move:
            case Guess():
                return self._guessed(move, before)
            case Grade():
                return self._graded(move, before)
            case Regrade():
                return self._regraded(move, before)
            case Hint():
                return self._hinted(move, before)
            case Resign():
                return replace(before, pending=None, resigned=True)
            case _:
                assert_never(move)

    def _guessed(self, move: Guess, before: Progress) -> Progress:
        if before.pending is not None:
            raise StaleMove("The last guess has not been graded yet.")
        if self._is_ahead(before):
            raise IllegalMove("The other players have not finished this round yet.")
        code = self.setup.rules.check(move.code)
        maker = self.setup.codemaker
        if maker.by_hand or maker.secret is None:
            return replace(before, pending=code)
        return replace(before, board=before.board.add(code, score(maker.secret, code)))

    def _graded(self, move: Grade, before: Progress) -> Progress:
        if before.pending is None:
            raise IllegalMove("No guess is waiting for a grade.")
        board = before.board.add(before.pending, move.score)
        secret = self.setup.codemaker.secret
        if secret is not None and not board.fits(secret):
            raise WrongGrade(f"Your code does not score {move.score} against {before.pending}.")
        return replace(before, board=board, pending=None)

    def _hinted(self, move: Hint, before: Progress) -> Progress:
        """The peg revealed is the leftmost that the latest guess has wrong."""
        secret = self.setup.codemaker.secret
        if self.setup.seats[move.seat].solver is not None:
            raise IllegalMove("Hints are for people who are guessing.")
        if move.step not in list(Step):
            raise IllegalMove(f"A hint has steps 1 to {max(Step)}.")
        if move in before.hints:
            raise StaleMove("That hint has been given already.")
        after = replace(before, hints=(*before.hints, move))
        if move.step < Step.PEG:
            return after
        if secret is None:
            raise IllegalMove("The code is not held here, so no peg can be revealed.")
        latest = before.board.turns[-1].guess if before.guesses else ""
        position = next(at for at, symbol in enumerate(secret) if symbol != latest[at : at + 1])
        return replace(after, revealed=(*before.revealed, Peg(position, secret[position])))

    def _regraded(self, move: Regrade, before: Progress) -> Progress:
        if self.setup.codemaker.secret is not None:
            raise IllegalMove("The scores were checked against the code, so they stand.")
        if not 1 <= move.row <= before.guesses:
            raise IllegalMove(f"There is no row {move.row}.")
        board = before.board.regrade(move.row, move.score)
        if move.score.exact == self.setup.rules.pegs:  # the game was won in that row
            return replace(before, board=board.upto(move.row), pending=None)
        return replace(before, board=board)


_ENDED = {
    Outcome.WON: "The code has been broken already.",
    Outcome.LOST: "There are no attempts left.",
    Outcome.RESIGNED: "This game has been resigned.",
}
