"""How kernels are compiled and cached."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from platformdirs import user_cache_path

from mastermind.engine import compiling

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime, passing an array costs no atomic reference count.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache() -> str:
    """Numba notices a change only in a kernel's own file, so name the folder after all of them."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("mastermind", appauthor=False))
    return str(root / f"kernels-{hashlib.sha256(sources).hexdigest()[:12]}")


_CACHE = _cache()


def kernel(function: F) -> F:
    """A function that Python calls. It is cached on disk, wherever a folder can be written."""
    compiled = numba.njit(**_OPTIONS)(function)
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE
    try:
        with suppress(RuntimeError):
            compiled.enable_caching()
    finally:
        numba.config.CACHE_DIR = theirs
    return cast(F, compiled)


def step(function: F) -> F:
    """A function that only kernels call."""
    return cast(F, numba.njit(**_OPTIONS, no_cpython_wrapper=True)(function))


def inline(function: F) -> F:
    """A step that is always merged into its caller."""
    return cast(F, numba.njit(**_OPTIONS, no_cpython_wrapper=True, forceinline=True)(function))


class _Announcer(event.Listener):
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].py_func.__module__.startswith(__package__):
            compiling.announce()

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
