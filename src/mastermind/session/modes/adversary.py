"""The codemaker never commits to a code: each score is the one that leaves the most."""

from typing import TYPE_CHECKING

from mastermind.game.board import Board
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.setup import Setup
from mastermind.game.wording import count
from mastermind.session.context import Context
from mastermind.session.game import Game
from mastermind.session.mode import Mode
from mastermind.session.options import Values
from mastermind.session.ports import GameStore

if TYPE_CHECKING:
    from mastermind.engine.position import Position


class EvasiveCodemaker:
    """A `Codemaker` whose scores all fit some code, which it names only at the end."""

    def grade(self, board: Board, guess: str) -> Score:
        """Ties go to fewer exact, and then to fewer near."""
        parts = _position(board).partition(guess)
        return min(parts, key=lambda score: (-parts[score], score))

    def reveal(self, board: Board) -> str:
        return _position(board).lowest()


class Adversary(Mode):
    key = command = "adversary"
    title = "Adversary"
    about = "Corner a code that keeps changing: every score leaves as many codes as it can."
    order = 60
    emblem = "?8?8"
    sets_best = False
    codemaker = EvasiveCodemaker()

    def start(self, context: Context, rules: Rules, values: Values) -> Game:
        return self.solo_game(context, Setup(rules, None))

    def summary(self, game: Game, player: int, store: GameStore) -> list[str]:
        """No win here is lucky, so it has a record of its own."""
        tallies = store.results(player, game.match.setup.rules).tallies
        wins = [t.guesses for t in tallies if t.mode == self.key and t.won and not t.hinted]
        if not wins:
            return []
        return [f"Your best against the adversary on this board: {count(min(wins), 'guess')}."]


def _position(board: Board) -> "Position":
    """The engine loads NumPy, which the first prompt does not wait for."""
    from mastermind.engine.position import shared_position

    return shared_position(board)


MODE = Adversary()
