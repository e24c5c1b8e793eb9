"""How a guess is scored, and which scores can occur."""

from typing import NamedTuple

from mastermind.game.errors import ImpossibleScore, InvalidCode
from mastermind.game.rules import Rules


class Score(NamedTuple):
    """`exact` pegs are right; `near` pegs are in the code but at another place."""

    exact: int
    near: int

    def __str__(self) -> str:
        return f"{self.exact},{self.near}"


def score(secret: str, guess: str) -> Score:
    """Score a guess. Each peg of the secret answers for at most one peg of the guess."""
    if len(secret) != len(guess):
        raise InvalidCode(f"The secret has {len(secret)} pegs but the guess has {len(guess)}.")
    exact = sum(map(str.__eq__, secret, guess))
    shared = sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))
    return Score(exact, shared - exact)


def check_score(rules: Rules, given: Score) -> Score:
    """Return `given`, or say why no guess on this board could earn it."""
    exact, near = given
    fewest = 0 if rules.repeats or rules.blanks else 2 * rules.pegs - rules.colors
    if exact < 0 or near < 0:
        raise ImpossibleScore("A score cannot be negative.")
    if exact + near > rules.pegs:
        raise ImpossibleScore(
            f"{given} is impossible: it adds up to {exact + near}, "
            f"and the board has only {rules.pegs} to score."
        )
    if (exact, near) == (rules.pegs - 1, 1):
        raise ImpossibleScore(
            f"{given} is impossible: with {exact} exact, the last peg has no other place to go."
        )
    if exact + near < fewest:
        raise ImpossibleScore(
            f"{given} is impossible: any two codes on this board share at least {fewest}."
        )
    return given
