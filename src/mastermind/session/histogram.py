"""This module measures the bars of a histogram, for a front end to draw."""

from collections.abc import Iterator, Mapping


def bars(counts: Mapping[int, int], width: int) -> Iterator[tuple[int, int, int]]:
    """Give each number of guesses, from the fewest to the most, with its games and its length.

    The longest bar has `width` blocks. Lengths are rounded up, so that a single game shows.
    """
    for guesses in range(min(counts, default=1), max(counts, default=0) + 1):
        games = counts.get(guesses, 0)
        yield guesses, games, -(-games * width // max(counts.values()))
