"""A front end listens here to tell the player of a compilation, without importing Numba."""

from collections.abc import Callable

NOTICE = "Compiling the solver for this computer. It takes some seconds, just this once."

listeners: list[Callable[[], None]] = []


def announce() -> None:
    """Tell the listeners that a kernel is being compiled. Each is called only once."""
    while listeners:
        listeners.pop()()
