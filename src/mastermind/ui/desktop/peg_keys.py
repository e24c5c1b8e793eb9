"""How a board's pegs are typed, and how a screen reader says them."""

from collections.abc import Iterable

from mastermind.game.colors import palette
from mastermind.game.notation import tidy
from mastermind.game.rules import BLANK, Rules


class PegKeys:
    """Turns keys into symbols. A peg is typed by its label, which may take two keys.

    If no label has a digit, the pegs of a player's own set can also be typed as 1, 2 and so on.
    """

    def __init__(self, rules: Rules, blank: str) -> None:
        self._symbols = {tidy(paint.label): paint.symbol for paint in palette(rules)}
        if rules.symbols and not any(map(str.isdigit, "".join(self._symbols))):
            self._symbols |= zip("1234567890", rules.alphabet, strict=False)
        if blank:
            self._symbols = {BLANK: blank, "-": blank} | self._symbols
        self._begun = ""

    def accepts(self, key: str) -> bool:
        return bool(self._continued(key))

    def type(self, key: str) -> str | None:
        """Take a key, and return the symbol whose label it completes."""
        typed = self._continued(key)
        self._begun = "" if typed in self._symbols else typed
        return self._symbols.get(typed)

    def forget(self) -> None:
        """Drop the first key of a label."""
        self._begun = ""

    def _continued(self, key: str) -> str:
        """The start of a label that this key makes: after the key before it, or else alone."""
        starts = (self._begun + char, char) if (char := tidy(key)) else ()
        return next((s for s in starts if any(each.startswith(s) for each in self._symbols)), "")


def spoken(rules: Rules, symbols: Iterable[str]) -> str:
    """Name pegs one by one."""
    words = {"?": "hidden", BLANK: "blank"}
    return " ".join(words.get(symbol) or rules.spell(symbol) for symbol in symbols)
