"""The name of a player."""

import unicodedata

from mastermind.game.errors import InvalidName

MAX_NAME = 128


def parse_name(text: str) -> str:
    """A player's name, trimmed. Every stored name passes; `names` has the rules for a new one."""
    name = text.strip()
    if not 1 <= len(name) <= MAX_NAME:
        raise InvalidName(f"A name must be 1 to {MAX_NAME} characters.")
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name):
        raise InvalidName("A name must be one line of text, with no control characters.")
    return name
