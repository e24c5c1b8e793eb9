"""What a finished game must be to travel in an export.

Export and import both ask here, so a game that one lets out the other lets in. No check reads the
clock or sets a limit that play does not.
"""

import re
import unicodedata

from mastermind.engine.solvers import solver
from mastermind.game.notation import MAX_NAME
from mastermind.session.clock import EARLIEST, LATEST
from mastermind.session.errors import BadArchive
from mastermind.session.game import Game
from mastermind.session.modes import MODES

_KEY = re.compile(r"[\w-]{1,64}")


def check_finished(game: Game) -> None:
    """Raise a `MastermindError` that says why this is not a sound, finished game."""
    match, setup = game.match, game.match.setup
    if not match.over:
        raise BadArchive("Its moves do not finish the game.")
    keys = [game.uid] if game.series is None else [game.uid, game.series]
    if not all(isinstance(key, str) and _KEY.fullmatch(key) for key in keys):
        raise BadArchive('Its "uid" and "series" must be 1 to 64 letters, digits, - or _.')
    times = [game.created_at, game.updated_at, *(move.at for move in match.moves)]
    if not all(type(each) is int and EARLIEST <= each <= LATEST for each in times):
        raise BadArchive("Its times are out of range.")
    setters = [] if setup.setter is None else [setup.setter]
    if not all(map(_is_name, [*setters, *(seat.name for seat in match.seats)])):
        raise BadArchive(f"A name must be 1 to {MAX_NAME} characters, and no control characters.")
    if setup.evaluator and list(map(type, setup.evaluator)) != [str, int, str]:
        raise BadArchive('Its "evaluator" must be a URL, a game number and a name.')
    for name in game.solvers:
        solver(str(name))
    if game.mode not in MODES:
        raise BadArchive(
            f"Its mode {game.mode[:40]!r} is unknown here. A newer version may have it."
        )
    MODES[game.mode].check_record(game)


def _is_name(name: object) -> bool:
    """Whether any release could have stored this name. New names may be held to more."""
    return (
        isinstance(name, str)
        and 1 <= len(name) <= MAX_NAME
        and not any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name)
    )
