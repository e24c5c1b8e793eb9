"""What is typed at a prompt that takes a score, a guess or a whole row."""

from contextlib import suppress
from typing import NamedTuple

from mastermind.game.errors import InvalidCode, InvalidScore
from mastermind.game.notation.codes import parse_code
from mastermind.game.notation.rows import not_a_row, read_row, score_or_none
from mastermind.game.notation.scores import Written, is_possible, read_score
from mastermind.game.rules import Rules
from mastermind.game.tokens import WORD, fold


class Entry(NamedTuple):
    """A guess, a score as it was written, or both."""

    guess: str | None
    written: Written | None


def read_entry(rules: Rules, text: str, guess_first: bool = False) -> Entry:
    """Read whichever of the three the text is.

    Text that is both a guess and a score is the guess if it names colours (`black white black
    white`). Else it is the score, unless it is one word and `guess_first` (`12` on two pegs).
    """
    text = fold(text)
    guess, written = None, score_or_none(rules, text)
    with suppress(InvalidCode):
        guess = parse_code(rules, text)
    if guess and written:
        names_colors = "".join(WORD.findall(text)).strip(f"{rules.alphabet}0123456789")
        if names_colors or (guess_first and text.isalnum()):
            written = None
        else:
            guess = None
    if written and not is_possible(rules, written.score):  # `1 2 3 black` may be a row
        with suppress(InvalidCode, InvalidScore):
            return Entry(*read_row(rules, text))
    if guess or written:
        return Entry(guess, written)
    try:
        return Entry(*read_row(rules, text))
    except InvalidScore as refusal:
        if refusal.args != not_a_row(rules).args:
            raise
        if _is_more_like_a_code(rules, text):
            parse_code(rules, text)
        read_score(rules, text)
        raise


def _is_more_like_a_code(rules: Rules, text: str) -> bool:
    words = WORD.findall(text)
    return len(words) == rules.pegs or (len(words) == 1 and len(text) > 2 and text.isalnum())
