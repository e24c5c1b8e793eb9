"""Links that carry a board and its code, so that a friend can play it with no server."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import urlencode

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
    hidden = urlsafe_b64encode(code.encode()).decode().rstrip("=")
    return f"#/{COMMAND}?{urlencode(_query(rules) | {'code': hidden})}"


def _query(rules: Rules) -> dict[str, str]:
    """A board as a link names it: a preset, or else all its fields that are set."""
    if rules.preset and rules == rules.unnamed:
        return {"preset": rules.preset}
    return {
        name: ",".join(value) if isinstance(value, list) else str(value).lower()
        for name, value in rules.as_data().items()
        if value is not None
    }


def read_code(rules: Rules, text: str) -> str:
    """Read the `code` of a link. Punctuation that a chat program has left on it is passed over."""
    try:
        return rules.check_secret(urlsafe_b64decode(f"{text}==").decode())
    except (ValueError, InvalidCode) as error:
        raise InvalidCode("This link holds no code for its board. It may be cut short.") from error
