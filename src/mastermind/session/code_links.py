"""Links that carry a board and its code, so that a friend can play it with no server."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from mastermind.game.errors import InvalidCode
from mastermind.game.match import Match
from mastermind.game.rules import Rules

COMMAND = "sent"


def code_link(match: Match) -> str | None:
    """The end of a link to a finished match's code, if that is known. Later versions read it too.

    The code is in base64, which keeps it from a glance and from nothing more.
    """
    rules, board = match.setup.rules, match.progress[0].board
    if (code := board.turns[-1].guess if board.solved else match.secret) is None:
        return None
    if rules.preset:
        query = f"preset={rules.preset}"
    else:
        query = f"pegs={rules.pegs}&alphabet={rules.alphabet}&repeats={str(rules.repeats).lower()}"
        query += f"&attempts={rules.attempts}" if rules.attempts else ""
    return f"#/{COMMAND}?{query}&code={urlsafe_b64encode(code.encode()).decode().rstrip('=')}"


def read_code(rules: Rules, text: str) -> str:
    """Read the `code` of a link. Punctuation that a chat program has left on it is passed over."""
    try:
        return rules.check_secret(urlsafe_b64decode(f"{text}==").decode())
    except (ValueError, InvalidCode) as error:
        raise InvalidCode("This link holds no code for its board. It may be cut short.") from error
