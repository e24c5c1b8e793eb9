"""Drafts make a replay linear. They stand in for a match's tuples while nobody else can see it.

Playing a move copies the tuples that it changes, which keeps the earlier match as it was. A replay
has no use for the earlier matches, so `Match.start` lets the same rules change lists in place.
"""

from typing import Any, TypeVar

T = TypeVar("T")


class _Draft(list[Any]):
    __slots__ = ()


def draft() -> Any:
    """What reads like an empty tuple, but is changed in place. `tuple` makes it final."""
    return _Draft()


def appended(items: tuple[T, ...] | _Draft, item: T) -> tuple[T, ...]:
    if isinstance(items, _Draft):
        items.append(item)
        return items  # type: ignore[return-value]
    return (*items, item)


def replaced(items: tuple[T, ...] | _Draft, index: int, item: T) -> tuple[T, ...]:
    if isinstance(items, _Draft):
        items[index] = item
        return items  # type: ignore[return-value]
    return (*items[:index], item, *items[index + 1 :])
