"""A hint never waits for the compiler: it uses NumPy while another process compiles the kernels.

That process fills the cache on disk. A thread would slow the game down, and could not be stopped
safely inside LLVM when the program ends.
"""

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress

from mastermind.engine import compiling
from mastermind.engine.position import Position
from mastermind.engine.strategies import Choice, Strategy, cached_choice
from mastermind.game.board import Board

_PROGRAM = "from mastermind.engine import warm_up; warm_up.for_large_boards()"

_lock = threading.Lock()
_compiler: "subprocess.Popen[bytes] | None" = None


def choice_without_compiling(strategy: Strategy, board: Board) -> Choice:
    """Choose as `cached_choice` does if its kernels are ready, and otherwise in NumPy."""
    if not compiling.is_under_way():
        with suppress(compiling.NotCompiled), compiling.forbidden():
            return cached_choice(strategy, board)
        _start_compiler()
    return strategy.choose(Position(board, numpy_only=True))


def _start_compiler() -> None:
    """Start the compiling process, once. It is ended with this one, and keeps what it finished."""
    global _compiler
    if getattr(sys, "frozen", False):  # a standalone build has no interpreter to start
        return
    with _lock, suppress(OSError):  # without the process, hints go on in NumPy
        if _compiler is None:
            _compiler = subprocess.Popen(
                [sys.executable, "-P", "-c", _PROGRAM],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )
            atexit.register(_stop, _compiler)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()  # Numba renames a cache file into place, so none is left half written
    process.wait()
