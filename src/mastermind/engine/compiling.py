"""Lets a front end say that the engine is being compiled, without importing the compiler."""

from collections.abc import Callable

NOTICE = "Compiling the solver for this computer. It takes some seconds, just this once."

listeners: list[Callable[[], None]] = []


def announce() -> None:
    """Called when a kernel is not in the disk cache. Each listener hears of it once."""
    while listeners:
        listeners.pop()()
