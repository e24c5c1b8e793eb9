"""The ratings of a review, and what they add up to. This module loads no NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import fmean

from mastermind.coach.explanations import Mark
from mastermind.game.board import Board
from mastermind.game.rules import Rules
from mastermind.game.scoring import Score
from mastermind.game.wording import count, describe_score, quoted


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def is_fault(self) -> bool:
        return self not in (Verdict.BEST, Verdict.GOOD)


LEAST_SKILL = {
    Verdict.BEST: 100,
    Verdict.GOOD: 90,
    Verdict.INACCURACY: 75,
    Verdict.MISTAKE: 50,
    Verdict.BLUNDER: 0,
}


@dataclass(frozen=True, slots=True)
class Part:
    """Counts the codes that would give a guess this score."""

    exact: int
    near: int
    count: int


@dataclass(frozen=True, slots=True)
class Rated:
    """Holds the rating of one row: how good its guess was, with what was known before it."""

    turn: int
    """The number of the row, counted from 1."""
    guess: str
    exact: int
    near: int
    before: int
    """The codes left before the row."""
    remaining: int
    """The codes left after it."""
    skill: int
    """From 0, for a wasted guess, to 100, which only an optimal guess gets."""
    luck: int
    """The percentage of the possible secrets that would have left more codes."""
    best: str
    """An optimal guess. It is `guess` itself if none is better."""
    cost: float
    """How many more guesses the game takes on average after `guess` than after `best`."""
    forfeited: int
    """How many fewer codes can be won in the attempts left after `guess` than after `best`."""
    estimate: bool
    """Whether `skill`, `best`, `cost` and `forfeited` are estimated, and not proved."""
    hinted: bool
    """Whether a hint had named the guess."""
    parts: tuple[Part, ...]
    """How `guess` splits the codes. It has the same scores as `best_parts`, so some count 0."""
    best_parts: tuple[Part, ...]
    lessons: tuple[str, ...]
    """What there is to learn from the row, in sentences."""
    marks: tuple[Mark, ...]
    """What each peg scored. Like `explanation`, which says it in words, it needs the secret."""
    explanation: str | None
    rules: Rules = field(repr=False)
    """The rules of the board, whose names and marks the sentences use."""

    @property
    def verdict(self) -> Verdict:
        """The name for the skill: best, good, inaccuracy, mistake or blunder."""
        return next(verdict for verdict, least in LEAST_SKILL.items() if self.skill >= least)

    @property
    def sentence(self) -> str:
        """The row and its figures, in words."""
        engine = "the same" if self.best == self.guess else self.rules.spell(self.best)
        result = describe_score(Score(self.exact, self.near), self.rules)
        about = "about " if self.estimate else ""
        return (
            f"Guess {self.turn}: {self.rules.spell(self.guess)}, {result}. "
            f"{count(self.remaining, 'code')} left. "
            f"Skill {about}{self.skill}, luck {self.luck}. "
            f"The engine would play {engine}."
        )


def describe_cost(cost: float, estimate: bool) -> str:
    """Word a cost that is not zero: `0.04 guesses`, `about 0.30 guesses`, `a whole guess`."""
    if cost < 0.01:
        return "less than 0.01 guesses"
    amount = "a whole guess" if cost == 1 else f"{cost:.2f} guesses"
    return f"about {amount}" if estimate else amount


def known_secret(board: Board, secret: str | None) -> str | None:
    """Return the secret as it was given, or else as a won board shows it."""
    if secret is None and board.solved and board.fits(board.turns[-1].guess):
        return board.turns[-1].guess
    return secret


def as_played(board: Board) -> Board:
    """Return the board, without its attempt limit if its rows go past that."""
    if board.rules.attempts and len(board.turns) > board.rules.attempts:
        return replace(board, rules=board.rules.unlimited)
    return board


def costliest(rows: Sequence[Rated]) -> Rated | None:
    """Return the row that lost the most, first in codes and then in guesses, if any lost at all."""
    losses = (row for row in rows if row.verdict is not Verdict.BEST)
    return max(losses, key=lambda row: (row.forfeited / row.before, row.cost), default=None)


def summary(rows: Sequence[Rated]) -> str:
    if not rows:
        return "There are no guesses to review."
    luck = fmean(row.luck for row in rows)
    sentences = [f"Over {count(len(rows), 'guess')}: {_own_skill(rows)}, luck {luck:.0f}."]
    if 0 < (hinted := sum(row.hinted for row in rows)) < len(rows):
        sentences.append(f"The skill leaves out {count(hinted, 'guess')} that a hint gave.")
    if worst := costliest(rows):
        saved = describe_cost(worst.cost, worst.estimate)
        gain = "had a better chance to win" if worst.forfeited else f"saved {saved}"
        sentences.append(
            f"The costliest move was guess {worst.turn}, {quoted(worst.rules, worst.guess)}: "
            f"{quoted(worst.rules, worst.best)} would have {gain}."
        )
    else:
        sentences.append("No move cost anything against the engine.")
    return " ".join(sentences)


def _own_skill(rows: Sequence[Rated]) -> str:
    """Word the mean skill of the guesses that no hint gave. It is 100 only if all were best."""
    if not (own := [row for row in rows if not row.hinted]):
        return "all from hints"
    about = "about " if any(row.estimate for row in own) else ""
    mean = fmean(row.skill for row in own)
    return f"skill {about}{100 if mean == 100 else min(99, round(mean))}"


def describe_engine_game(game: Board) -> str:
    """Say how the engine does against a secret, given the rows that it plays."""
    guesses = count(len(game.turns), "guess")
    result = f"broken this code in {guesses}" if game.solved else f"missed this code in {guesses}"
    played = ", ".join(game.rules.spell(turn.guess) for turn in game.turns)
    return f"The engine would have {result}: {played}."
