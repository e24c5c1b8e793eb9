"""A proof should cite no more rows than it needs, and this module finds those rows."""

from collections.abc import Callable, Sequence


def needed_rows(rows: Sequence[int], enough: Callable[[list[int]], bool]) -> list[int]:
    """Return some of `rows` that are `enough` together, and of which none can be left out.

    All the rows together must be enough. This is the QuickXplain algorithm: it halves the rows in
    turn, so a short proof among many rows takes few tests.
    """

    def within(kept: list[int], others: Sequence[int], is_new: bool) -> list[int]:
        if not others or (is_new and enough(sorted(kept))):
            return []
        if len(others) == 1:
            return [others[0]]
        first, second = others[: len(others) // 2], others[len(others) // 2 :]
        of_second = within([*kept, *first], second, True)
        return within(kept + of_second, first, bool(of_second)) + of_second

    return within([], rows, True)
