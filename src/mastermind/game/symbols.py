"""The player's own names for the pegs and for the marks of a score."""

from collections.abc import Sequence

from mastermind.game.errors import InvalidRules


def check_symbols(symbols: Sequence[str], alphabet: str) -> tuple[str, ...]:
    """Return a name for each symbol of the alphabet, or none if they are the symbols themselves."""
    if symbols and len(symbols) != len(alphabet):
        raise InvalidRules(f"This board has {len(alphabet)} colours, and {len(symbols)} are named.")
    return () if sorted(symbols) == list(alphabet) else tuple(symbols)


def check_marks(marks: Sequence[str], names: Sequence[str]) -> tuple[str, ...]:
    """Return the words for an exact peg, a near one, and perhaps for no score."""
    if len(marks) not in (0, 2, 3):
        raise InvalidRules("Give two marks, exact then near, such as Fermi,Pico.")
    return tuple(marks)


def is_one_character(name: str) -> bool:
    return len(name) == 1


def split_names(text: str) -> tuple[str, ...]:
    """Read the list that `--symbols` or `--marks` is given."""
    return tuple(name.strip() for name in text.split(","))
