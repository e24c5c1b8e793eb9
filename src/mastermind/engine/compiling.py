"""This module tells whether the kernels can be compiled, and who may be kept waiting for that.

A front end listens here to tell the player of a compilation, without importing Numba.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module

from mastermind.game.errors import MastermindError

NOTICE = "Compiling the solver for this computer. It takes up to a minute, just this once."

listeners: list[Callable[[], None]] = []

_forbidden = ContextVar("compiling is forbidden", default=False)
_under_way = 0  # nested compilations; Numba's own lock guards the count


class NeedsNumba(MastermindError):
    """The job runs only in the compiled kernels, and Numba cannot be imported."""


class NotCompiled(Exception):
    """Unwinds a search that would have to wait for the compiler, where that is `forbidden`."""


@cache
def numba_failure() -> str | None:
    """Import Numba. Return why that fails, or None if it works."""
    try:
        import_module("numba")
    except (ImportError, OSError) as error:  # llvmlite raises OSError if LLVM does not load
        return str(error)
    return None


def has_numba() -> bool:
    return numba_failure() is None


def is_under_way() -> bool:
    """Tell whether a thread is compiling. Until it is done, even a cached kernel cannot load."""
    return _under_way > 0


@contextmanager
def forbidden() -> Iterator[None]:
    """Within this block, a kernel that is neither compiled nor cached raises `NotCompiled`."""
    token = _forbidden.set(True)
    try:
        yield
    finally:
        _forbidden.reset(token)


def begin() -> None:
    """Note that a kernel is about to be compiled, and tell each listener the first time."""
    global _under_way
    _under_way += 1
    if _forbidden.get():
        raise NotCompiled
    while listeners:
        listeners.pop()()


def end() -> None:
    """Note that a compilation is over. Numba reports this even if `begin` raised."""
    global _under_way
    _under_way -= 1
