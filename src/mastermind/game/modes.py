"""The modes. Each only wires seats to a codemaker."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from mastermind.game.draw import draw_code
from mastermind.game.match import Match
from mastermind.game.progress import Outcome
from mastermind.game.rules import Rules
from mastermind.game.setup import Remote, Seat, Setup

UNLIMITED_DUEL_FORFEIT = 15
MAX_DELAY = 10  # seconds between the rounds of a race


class Mode(StrEnum):
    """The label that a stored game is filed under. A match does not know it."""

    GUESSER = "guesser"
    MAKER = "maker"
    RACE = "race"
    DUEL = "duel"
    DAILY = "daily"
    ROOM = "room"
    CHALLENGE = "challenge"
    GAMES_API = "games-api"
    SUPERHIRN = "superhirn"


SHARED = (Mode.ROOM, Mode.CHALLENGE, Mode.GAMES_API, Mode.SUPERHIRN)


def guesser(rules: Rules, seed: str | None = None) -> Match:
    """A person breaks a drawn code."""
    return Match.start(Setup(rules, draw_code(rules, seed)))


def online(rules: Rules, remote: Remote) -> Match:
    """A person breaks the code of a remote evaluator."""
    return Match.start(Setup(rules, None, evaluator=remote))


def maker(rules: Rules, solver: Seat, secret: str | None) -> Match:
    """A solver breaks a person's code, and the person grades."""
    return Match.start(Setup(rules, secret, (solver,), by_hand=True))


def race(rules: Rules, solvers: Sequence[Seat], secret: str) -> Match:
    """Solvers take turns at one code."""
    return Match.start(Setup(rules, secret, tuple(solvers), lockstep=True))


def duel(rules: Rules, setter: str, secret: str, breaker: str) -> Match:
    """One round of a duel: a person breaks the code that another typed."""
    return Match.start(Setup(rules, secret, (Seat(breaker),), setter=setter))


def duel_points(rounds: Iterable[Match], name: str) -> int:
    """A setter earns a point a guess. An unbroken code earns all the attempts and one more."""
    points = 0
    for match in rounds:
        progress = match.progress[0]
        if match.setup.setter != name or not match.over:
            continue
        if progress.outcome is Outcome.WON:
            points += progress.guesses
        else:
            allowed = match.setup.rules.attempts or UNLIMITED_DUEL_FORFEIT
            points += max(allowed, progress.guesses) + 1
    return points
