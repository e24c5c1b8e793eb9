"""A value says how well a guess does in a position, when the best play follows it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Value:
    """Holds what `guess` leads to, summed over the codes that are left.

    `total` counts the guesses from here on, `guess` among them. `lost` counts the codes that the
    attempts left cannot break, and the best play first makes that the lowest. Unless the value is
    `proved`, both are estimates.
    """

    guess: str
    total: int
    lost: int
    proved: bool

    @property
    def rank(self) -> tuple[int, int]:
        """Sorts the better of two values first."""
        return self.lost, self.total
