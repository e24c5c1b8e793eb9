"""Slow work, kept off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from mastermind.game.errors import MastermindError
from mastermind.ui.desktop.thinking import Engine

T = TypeVar("T")
Failed = Callable[[MastermindError], object]


class Work(QObject):
    """`done` and `failed` are called on the window's thread, unless `forget` came between."""

    compiling = Signal()
    _finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._engine = Engine(self.compiling.emit)
        self._disk = ThreadPoolExecutor(1, "disk")  # the history is used by this thread alone
        self._thinker = ThreadPoolExecutor(1, "engine")
        self._network = ThreadPoolExecutor(4, "network")
        self._wanted: dict[Future[Any], tuple[Callable[[Any], object], Failed]] = {}
        self._storing: set[Future[Any]] = set()
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def store(self, job: Callable[[], T], done: Callable[[T], object], failed: Failed) -> None:
        """It is carried out even if it is forgotten."""
        self._storing.add(future := self._disk.submit(job))
        self._track(future, done, failed)

    def think(self, job: Callable[[], T], done: Callable[[T], object], failed: Failed) -> None:
        """The job is sent to another process, so it must pickle."""
        self._track(self._thinker.submit(partial(self._engine.ask, job)), done, failed)

    def call(self, job: Callable[[], T], done: Callable[[T], object], failed: Failed) -> None:
        self._track(self._network.submit(job), done, failed)

    def forget(self) -> None:
        wanted, self._wanted = self._wanted, {}
        for future in wanted.keys() - self._storing:
            future.cancel()

    def close(self) -> None:
        """It waits for the disk alone."""
        self.forget()
        for lane in (self._thinker, self._network):
            lane.shutdown(wait=False)
        self._engine.stop()
        self._disk.shutdown()

    def _track(self, future: Future[T], done: Callable[[T], object], failed: Failed) -> None:
        self._wanted[future] = done, failed
        future.add_done_callback(self._finished.emit)

    def _deliver(self, future: Future[Any]) -> None:
        self._storing.discard(future)
        if callbacks := self._wanted.pop(future, None):
            done, failed = callbacks
            if isinstance(error := future.exception(), MastermindError):
                failed(error)
            else:
                done(future.result())
