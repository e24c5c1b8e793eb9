"""What one server process runs besides its requests: the store, and its chores."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from starlette.requests import Request

from mastermind.server.settings import Settings
from mastermind.service.expiry import expire
from mastermind.store.database import POOL
from mastermind.store.errors import StoreError
from mastermind.store.ledger import Ledger, Unit
from mastermind.store.opening import open_url
from mastermind.store.records import Game, now

T = TypeVar("T")

log = logging.getLogger("mastermind")

LONGEST_SWEEP_GAP = 60  # seconds


class Runtime:
    """Opening it opens the database, and raises `StoreError` if that fails."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.listeners: list[Callable[[Game], None]] = []  # called on the event loop
        self._ledger = Ledger(open_url(settings.database, keep_journal=settings.local), self._heard)
        self._readers = ThreadPoolExecutor(POOL // 2, "reader")
        self._tasks: set[asyncio.Task[None]] = set()

    async def read(self, task: Callable[[Unit], T]) -> T:
        return await asyncio.wrap_future(self._readers.submit(self._ledger.read, task))

    async def write(self, task: Callable[[Unit], T], *ids: int) -> T:
        """It returns once what the task stored is durable."""
        return await asyncio.wrap_future(self._ledger.write(task, *ids))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run in the background until it ends or the server stops."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.spawn(self._sweep())

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._readers.shutdown(cancel_futures=True)
        await asyncio.to_thread(self._ledger.close)

    def _heard(self, games: list[Game]) -> None:
        def tell() -> None:
            for game in games:
                for listener in self.listeners:
                    listener(game)

        self._loop.call_soon_threadsafe(tell)

    async def _sweep(self) -> None:
        idle = self.settings.expiry_days * 86_400
        while True:
            await asyncio.sleep(min(max(idle / 4, 0.1), LONGEST_SWEEP_GAP))
            try:
                while await self.write(lambda unit: expire(unit, now() - int(idle * 1e6))):
                    pass
            except StoreError as error:
                log.warning("Idle games cannot be expired now. %s", error)


def runtime_of(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime
