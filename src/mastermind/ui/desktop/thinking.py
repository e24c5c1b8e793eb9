"""The engine's process. In one of its own, it cannot hold up the window, and can be ended at once.

Its jobs return plain data, so that the window's process never loads NumPy.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from mastermind.engine import compiling
from mastermind.game.board import Board
from mastermind.game.errors import MastermindError
from mastermind.game.moves import Step
from mastermind.game.views import View
from mastermind.game.wording import hint_headline
from mastermind.service import reports
from mastermind.session import api_types

T = TypeVar("T")


class EngineStopped(MastermindError):
    """The engine's process ended before it answered."""


class Engine:
    """One thread at a time may `ask`. Any may `stop`; the next question starts it again."""

    def __init__(self, on_compiling: Callable[[], None]) -> None:
        self._on_compiling = on_compiling
        self._process: BaseProcess | None = None
        self._lock = threading.Lock()

    def ask(self, job: Callable[[], T]) -> T:
        try:
            pipe = self._started()
            pipe.send(job)
            while (answer := pipe.recv()) is None:
                self._on_compiling()
        except (EOFError, OSError) as error:
            self.stop()
            raise EngineStopped("The solver stopped before it answered.") from error
        result, refusal = answer
        if refusal:
            raise refusal
        return cast(T, result)

    def stop(self) -> None:
        with self._lock:
            if self._process is not None:
                self._process.kill()
                self._process.join()
            self._process = None

    def _started(self) -> Connection:
        with self._lock:
            if self._process is None:
                spawn = multiprocessing.get_context("spawn")
                self._pipe, theirs = spawn.Pipe()
                process = spawn.Process(target=_serve, args=(theirs,), daemon=True)
                with theirs:
                    process.start()
                self._process = process
            return self._pipe


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    compiling.listeners[:] = [lambda: pipe.send(None)]
    with suppress(EOFError, OSError):  # the window has gone
        while job := pipe.recv():
            answer: tuple[Any, MastermindError | None]
            try:
                answer = job(), None
            except MastermindError as refusal:
                answer = None, refusal
            pipe.send(answer)


def hint(view: View, step: int, last: Step) -> str:
    from mastermind.session import jobs

    if step == Step.PEG:
        position, symbol = view.revealed[-1]
        return hint_headline(step, f"Position {position + 1} is {symbol}.", last)
    return hint_headline(step, jobs.hint(view.board, step)["sentence"], last)


def known(board: Board) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """The codes left after each row, and the symbols possible at each position."""
    from mastermind.coach.assist import assist

    found = assist(board)
    return found.left, found.symbols


def warning(board: Board, guess: str) -> str | None:
    from mastermind.coach import assist

    return assist.warning(board, guess)


def review(board: Board, secret: str | None) -> api_types.Review:
    from mastermind.coach.review import review as rate

    return reports.review(list(rate(board, secret)))
